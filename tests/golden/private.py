"""Keep what a port cannot reproduce out of a case's documents, and under its `private` key."""

import copy
import json
import re

from turnwire.codec.values import pointer
from turnwire.mapping import hints
from turnwire.model.signatures import CARRIER_MARK, CARRIER_MARK_BASE64

HINTS = {value for name, value in vars(hints).items() if name.isupper()}
DIGEST = re.compile(r"(?!20\d{6}$)[0-9a-f]{8,}")  # but no date
MARKS = (CARRIER_MARK, CARRIER_MARK_BASE64)
WORD = re.compile(rf"(?:{'|'.join(MARKS)}).*|\w+")
PLACEHOLDER = re.compile(r"<made \d+>")


def set_apart(case):
    case, given, found, numbers = copy.deepcopy(case), json.dumps(case["input"], ensure_ascii=False), {}, {}

    def placeholder(match):
        word = match[0]
        is_made = word not in given and (word.startswith(MARKS) or DIGEST.search(word))
        return numbers.setdefault(word, f"<made {len(numbers) + 1}>") if is_made else word

    for path, document in _written(case):
        if "." not in document["schema"]:  # the neutral form
            _take_hints(document, path, found)
        document |= _substituted(document, WORD, placeholder)
    private = {"hints": found, "made": {name: text for text, name in numbers.items()}}
    return case | ({"private": {key: value for key, value in private.items() if value}} if found or numbers else {})


def put_back(case):
    case = copy.deepcopy(case)
    private = case.pop("private", {})
    for _, document in _written(case):
        document |= _substituted(document, PLACEHOLDER, lambda match: private["made"][match[0]])
    for at, value in private.get("hints", {}).items():
        *steps, last = (step.replace("~1", "/").replace("~0", "~") for step in at.split("/")[1:])
        holder = case
        for step in steps:
            holder = holder[int(step)] if type(holder) is list else holder.setdefault(step, {})
        holder[last] = value
    return case


def _written(case):
    """Each document that turnwire wrote, after its path."""
    if "neutral" in case:
        yield ("neutral",), case["neutral"]
    for index, target in enumerate(case.get("targets", ())):
        if "output" in target:
            yield ("targets", index, "output"), target["output"]


def _take_hints(value, path, found):
    """An object of options that held nothing else goes with them."""
    for key, item in list(value.items() if type(value) is dict else enumerate(value)):
        here = (*path, key)
        is_origin = key == "origin" and type(item) is dict and item.keys() >= {"format", "checksum"}
        if is_origin or (key in HINTS and "provider_options" in path):
            found[pointer(here)] = value.pop(key)
        elif item and type(item) in (dict, list):
            _take_hints(item, here, found)
            if not item and type(value) is dict and "provider_options" in here:
                del value[key]


def _substituted(value, pattern, change):
    if type(value) is dict:
        return {key: _substituted(item, pattern, change) for key, item in value.items()}
    if type(value) is list:
        return [_substituted(item, pattern, change) for item in value]
    return pattern.sub(change, value) if type(value) is str else value
