"""What release 0.1.0 stored, or gave to clients, still opens. It wrote released.json, which is never rewritten."""

import json
from pathlib import Path

import pytest

import turnwire as tw

from .samples import MODELS

RELEASED = json.loads(Path(__file__).with_name("released.json").read_bytes())


@pytest.mark.parametrize("case", RELEASED["documents"], ids=lambda case: case["format"])
def test_a_stored_document_returns_to_its_format_with_its_hints(case):
    translate = getattr(tw, f"translate_{case['kind']}")
    assert translate(case["stored"], "turnwire", case["format"]).data == case["body"]


@pytest.mark.parametrize("case", RELEASED["carriers"], ids=lambda case: f"{case['issuer']} via {case['client']}")
def test_a_signature_in_a_clients_history_goes_home(case):
    sent = tw.translate_request(case["history"], case["client"], case["issuer"], model=MODELS[case["issuer"]])
    assert json.dumps(case["signature"]).encode() in sent.json
