"""Turn one module's definitions into msgspec structs, and prove that msgspec can decode them."""

import copy
import json
import sys
import warnings
from collections import defaultdict
from dataclasses import replace
from types import ModuleType
from typing import Final

import msgspec
from datamodel_code_generator import DataModelType, DatetimeClassType, InputFileType, LiteralType, generate

from . import base
from .schemas import CORE, DRAFT, RARE, Module, Schema, SchemaError, subschemas, target

PRESET: Final = "standard-py311-20261225"


def render(module: Module, header: str) -> str:
    neutral = module.name == CORE
    module = replace(module, definitions={key: value for key, value in module.definitions.items() if RARE not in value})
    definitions = {name: _for_generator(value, neutral=neutral) for name, value in module.definitions.items()}
    # A wire struct takes keywords only, so that the order of a schema's properties means nothing.
    flags = {"frozen": True} if neutral else {"kw_only": True}
    options = {name: {"base_class_kwargs": _take_tag(value) | flags} for name, value in definitions.items()}
    with warnings.catch_warnings(record=True, action="always") as caught:
        source = generate(
            json.dumps({"$schema": DRAFT, "$defs": definitions}),
            input_file_type=InputFileType.JsonSchema,
            output_model_type=DataModelType.MsgspecStruct,
            preset=PRESET,
            base_class="turnwire_types.base." + ("Neutral" if neutral else "Wire"),
            custom_file_header=f'{header}"""{module.description}"""',
            extra_template_data=defaultdict(dict, options),
            aliases=module.field_names or None,
            skip_root_model=True,
            collapse_root_models=False,
            enum_field_as_literal=LiteralType.All,
            output_datetime_class=DatetimeClassType.Datetime,
            use_schema_description=True,
            use_field_description=True,
            use_single_line_docstring=True,
            use_generic_container_types=neutral,
            apply_default_values_for_required_fields=neutral,
            strict_nullable=True,
            use_annotated=False,
            formatters=[],
        )
    _check_decodable(module, str(source))
    if caught:
        raise SchemaError(f"{module.name}: {caught[0].message}")
    return str(source)


def _take_tag(definition: Schema) -> dict[str, str]:
    """Take a constant `type` out of the properties: it becomes the struct's tag."""
    if "const" not in definition.get("properties", {}).get("type", {}):
        return {}
    definition["required"].remove("type")
    return {"tag": definition["properties"].pop("type")["const"]}


def _for_generator(definition: Schema, *, neutral: bool) -> Schema:
    """A copy without the rules that only a validator can check, and without what is rare."""
    definition = copy.deepcopy(definition)
    for node in subschemas(definition):
        node.pop("examples", None)
        for keyword in node.keys() & {"anyOf", "oneOf"}:
            node[keyword] = [option for option in node[keyword] if RARE not in option]
        if "properties" in node:
            node["properties"] = {
                key: value for key, value in node["properties"].items() if value is True or RARE not in value
            }
            node["additionalProperties"] = False  # msgspec would drop the others, where a refusal lets them be carried
            for keyword in ("if", "then", "allOf", "anyOf", "dependentRequired"):
                node.pop(keyword, None)
            if neutral:  # so that absence reads as the default, and not as UNSET
                defaulted = [key for key, value in node["properties"].items() if "default" in value]
                node["required"] = [*node.get("required", ()), *defaulted]
        if node.get("oneOf") and all("const" in option for option in node["oneOf"]):
            node["enum"] = [option["const"] for option in node.pop("oneOf")]
    return definition


def _check_decodable(module: Module, source: str) -> None:
    """Fail now on what msgspec would only refuse at a user's first call."""
    loaded = sys.modules[f"checked_{module.identifier}"] = ModuleType(f"checked_{module.identifier}")
    exec(source.replace("turnwire_types.base", base.__name__), vars(loaded))
    failures = {}
    for name in module.definitions:
        try:
            msgspec.json.Decoder(getattr(loaded, name))
        except TypeError as error:
            failures[name] = error
    if failures:
        name = max(failures, key=lambda name: _blame(name, module.definitions[name], failures))
        raise SchemaError(f"{module.name}: msgspec cannot decode {name}: {failures[name]}")


def _blame(name: str, definition: Schema, failures: dict[str, TypeError]) -> tuple[int, int]:
    """All that refers to the faulty definition fails too, but the error names that one's members."""
    members = {target(node) for node in subschemas(definition) if "$ref" in node}
    return sum(f".{member}" in str(failures[name]) for member in members), -len(members & failures.keys() - {name})
