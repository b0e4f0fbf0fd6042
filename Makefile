PYTHON ?= python3
VENV ?= .venv
BENCH_VENV ?= .venv-bench
BIN = $(VENV)/bin
LITELLM_VERSION ?= 1.116.0
LITELLM = $(VENV)/litellm-$(LITELLM_VERSION)

.PHONY: help test generate golden docs lint fuzz drift compatibility ajv package bench
.DEFAULT_GOAL := help

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "  make %-14s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

test: $(VENV)/.installed ## Run the tests
	$(BIN)/python -m pytest --numprocesses auto

generate: $(VENV)/.installed ## Rewrite generated/ from schemas/
	$(BIN)/python -m codegen

golden: $(VENV)/.installed ## Rewrite the golden files' expected outputs, for review
	$(BIN)/python -m tests.golden

docs: $(VENV)/.installed ## Rewrite the manual's tables of formats, endpoints and loss codes
	$(BIN)/python -m checks.doc_tables

lint: $(VENV)/.installed ## Run ruff, mypy and import-linter
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

fuzz: $(VENV)/.installed ## Run the property and fuzz tests for longer, with fresh seeds
	$(BIN)/python -m pytest tests/properties --hypothesis-profile=long

drift: $(VENV)/.installed $(LITELLM) ## List where the schemas lag the SDKs, and the profiles LiteLLM's table
	$(BIN)/python -m checks.drift $(LITELLM)/litellm/model_prices_and_context_window_backup.json $(ARGS)

compatibility: $(VENV)/.installed ## Fail if the schemas would refuse a stored conversation
	$(BIN)/python -m checks.compatibility

ajv: $(VENV)/.installed ## Check the schemas, their TypeScript types and the golden files (needs Node.js)
	cd checks/node && npm install --no-package-lock --no-audit --no-fund && npm test

package: $(VENV)/.installed ## Install the wheel, the sdist and the git URL elsewhere, and run each
	$(BIN)/python -m checks.package

bench: $(BENCH_VENV)/.installed ## Time turnwire beside its peers
	$(BENCH_VENV)/bin/python -m benchmarks $(ARGS)

# Only its table is read, so it stands apart, without its dependencies.
$(LITELLM): | $(VENV)/.installed
	$(BIN)/uv pip install --quiet --python $(BIN)/python --no-deps --target $@ litellm==$(LITELLM_VERSION)

$(VENV)/.installed: GROUP = dev
$(BENCH_VENV)/.installed: GROUP = bench
%/.installed: pyproject.toml
	$(PYTHON) -m venv $*
	$*/bin/python -m pip install --quiet uv
	$*/bin/uv pip install --quiet --python $*/bin/python --editable . --group $(GROUP)
	touch $@
