"""Tool and output schemas, in the subsets of JSON Schema that targets take.

An agent sends the same schemas on every step, so each is looked at once, and from then on known by its bytes.
"""

from collections.abc import Callable
from contextlib import suppress

from ....codec.values import BAD_KEY, decode, encode
from ....errors import ProtocolError
from .fitting import Fitting, Needs, Schema, needs_of
from .loose import mend
from .property_names import rename_properties
from .references import requires_itself, with_bare_references
from .root import NOT_AT_ROOT, as_plain_object, is_plain_object
from .strict import Unenforceable, make_strict

__all__ = ["Fitting", "Needs", "Schema", "fit_output", "fit_parameters", "needs_of"]
__all__ += ["requires_itself", "with_bare_references"]

MEMORY = 8_000_000  # bytes of schemas
ENTRY = 500  # what an entry takes beside its schema

Repair = Callable[[Fitting, bool, Needs], None]


class _Memo:
    """It forgets all at once. The lock and order of a `Shelf` would add two thirds to the time for each tool."""

    def __init__(self, repair: Repair) -> None:
        self._repair = repair
        self._fitted: dict[tuple[bytes, bool, Needs], Fitting] = {}
        self._size = 0

    def fit(self, schema: Schema, strict: bool, needs: Needs) -> Fitting:
        """The result is shared, and must not be changed. Its `schema` counts only if it has `changed`."""
        try:
            key = encode(schema), strict, needs
        except TypeError:
            raise ProtocolError(BAD_KEY) from None
        if (fitting := self._fitted.get(key)) is None:
            self._repair(fitting := Fitting(schema, strict), strict, needs)
            fitting.changed, fitting.refers = fitting.schema is not schema, b'"$ref"' in key[0]
            fitting.schema = decode(encode(fitting.schema)) if fitting.changed else {}  # the caller's own may change
            self._size += len(key[0]) + ENTRY
            if self._size > MEMORY:
                self._fitted, self._size = {}, 0
            else:
                self._fitted[key] = fitting
        return fitting


def _parameters(fitting: Fitting, strict: bool, needs: Needs) -> None:
    mend(fitting, needs)
    if needs.object_root and not is_plain_object(schema := fitting.schema):
        untyped = "type" not in schema and NOT_AT_ROOT.isdisjoint(schema)
        fitting.change(as_plain_object(schema), "info" if untyped else "behaviour", "its root became a plain object")
    if needs.property_names:
        rename_properties(fitting, needs.property_names)
    if strict:
        _enforce(fitting, needs, of_tool=True)
    if needs.complete and "properties" not in fitting.schema:
        fitting.schema = {**fitting.schema, "properties": {}}


def _output(fitting: Fitting, strict: bool, needs: Needs) -> None:
    mend(fitting, needs)
    if strict:
        _enforce(fitting, needs, of_tool=False)


def _enforce(fitting: Fitting, needs: Needs, *, of_tool: bool) -> None:
    fitting.strict = needs.subset == "any"
    if needs.subset in ("openai", "claude"):
        with suppress(Unenforceable):
            make_strict(fitting, needs.subset, of_tool=of_tool)
            fitting.strict = True


fit_parameters = _Memo(_parameters).fit
fit_output = _Memo(_output).fit
