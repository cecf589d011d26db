"""Removes the casts that a conversion has made needless."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.builtin import UnrealizedConversionCast as Cast


def remove_casts(top: ir.Operation) -> None:
    """Drop the casts that lead back to a type that the value had, or that nothing uses."""
    casts = [op for op in top.walk() if _is_plain_cast(op) and op is not top]
    # The values that each cast's result is another type of, by their types.
    forms: dict[ir.Value, dict[ir.Type, ir.Value]] = {}
    for cast in _sources_first(casts):
        (value,), (result,) = cast.operands, cast.results
        known = forms.get(value) or {value.type: value}
        earlier = known.get(result.type)
        if earlier is None:
            forms[result] = {**known, result.type: result}
        elif earlier is not result:
            result.replace_all_uses_with(earlier)
    while casts:
        cast = casts.pop()
        if cast.block is not None and not cast.results[0].has_uses:
            source = cast.operands[0].defining_op
            cast.erase()
            if source is not None and _is_plain_cast(source) and top.contains(source):
                casts.append(source)


def _is_plain_cast(op: ir.Operation) -> bool:
    return op.name == Cast.name and len(op.operands) == len(op.results) == 1


def _sources_first(casts: list[ir.Operation]) -> list[ir.Operation]:
    waiting = set(casts)
    ordered: list[ir.Operation] = []
    for cast in casts:
        chain: list[ir.Operation] = []
        each: ir.Operation | None = cast
        while each is not None and each in waiting:
            waiting.remove(each)
            chain.append(each)
            each = each.operands[0].defining_op
        ordered += reversed(chain)
    return ordered
