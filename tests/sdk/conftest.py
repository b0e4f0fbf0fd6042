import pytest


@pytest.fixture(autouse=True)
def no_credential_lookup(monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
