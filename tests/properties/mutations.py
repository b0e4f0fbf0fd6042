"""Strategies that spoil valid documents."""

import copy

from hypothesis import strategies as st

ODD_VALUES = [
    *(None, True, 0, -1, 1.5, 2**53, 1e308),
    *("", " ", "x", "null", "{", "é\0", "#", "http://[", "data:", "data:image/png;base64,!", "turnwire:a.b.cturnwire:"),
    *("system", "user", "assistant", "tool", "text"),
    *([], [None], [[]], [{}], [""], {}, {"": {}}, {"type": "new"}, {"type": []}, {"$ref": "#"}),
]
NOT_JSON = ["\ud83d", "a\udc00b", float("nan"), float("-inf"), 10**5000, b"\xff", {1}, {(1, 2): 3}, {1: 2}, object()]
NEW_KEYS = ["new", "", "a/b~", "$new", "type", "role", "content", "text", "id", "name", "error", "index"]


def places(value):
    """Each member of a document, as its holder and its key."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


@st.composite
def mutated(draw, document, values=ODD_VALUES):
    """With a few members removed, replaced, added or copied from elsewhere in it."""
    document = copy.deepcopy(document)
    for change in draw(st.lists(st.sampled_from(["replace", "remove", "add", "graft"]), min_size=1, max_size=3)):
        if not (found := list(places(document))):
            break
        anywhere = st.integers(0, len(found) - 1).map(found.__getitem__)
        (holder, key), (donor, name) = draw(anywhere), draw(anywhere)
        odd = copy.deepcopy(values[draw(st.integers(0, len(values) - 1))])
        if change == "replace":
            holder[key] = odd
        elif change == "remove":
            del holder[key]
        elif isinstance(holder, list):
            holder.insert(key, odd if change == "add" else copy.deepcopy(donor[name]))
        elif change == "add":
            holder[draw(st.sampled_from(NEW_KEYS))] = odd
        else:
            holder[str(name)] = copy.deepcopy(donor[name])
    return document
