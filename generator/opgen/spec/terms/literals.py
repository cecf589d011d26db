"""What a literal means when it is held against an attribute of some kind."""

from __future__ import annotations

from dataclasses import replace

from opgen import ir
from opgen.model.entries import Enum, Kind
from opgen.model.expressions import BOOL, INT, STR, Expr, Pattern


def denoted(given: Expr, kind: Kind | None) -> Expr:
    """Spell literals as the accessor would: 255 is -1 in an I8, and a case has one name."""
    if kind is None:
        return given
    if given.form in ("list", "if"):
        return replace(given, args=tuple(denoted(arg, kind) for arg in given.args))
    if given.form != "literal":
        return given
    if kind.enum is not None and not kind.enum.is_flags:
        cases = dict(kind.enum.cases)
        names = (name for name in cases if cases[name] == cases.get(str(given.value)))
        return replace(given, value=next(names, given.value))
    scalar = kind.scalar
    if kind.form == "Number" and kind.pattern and kind.pattern.form == "exact":
        scalar = kind.pattern.name
    if scalar and type(given.value) is int:
        try:
            stored = ir.IntegerAttr(given.value, ir.parse_type(scalar))
        except ir.Error:
            # It is out of range, or the type is a float.
            return given
        return replace(given, value=stored.value)
    return given


def denoted_pattern(pattern: Pattern, kind: Kind | None) -> Pattern:
    if pattern.form == "computed" and pattern.expression is not None:
        return replace(pattern, expression=denoted(pattern.expression, kind))
    if pattern.form in ("either", "both", "list"):
        parts = tuple(denoted_pattern(part, kind) for part in pattern.parts)
        return replace(pattern, parts=parts)
    return pattern


def flag_test(case: Expr, flags: Expr) -> Expr:
    """Return `case in flags`. The value holds single flags only, so groups are spelt out."""
    direct = Expr("compare", BOOL, "in", (case, flags))
    enum = flags.kind.enum if flags.kind else None
    if enum is None:
        return direct
    tests = [direct]
    for name, bits in enum.cases:
        test = _group_test(bits, enum, flags)
        if test is not None and case.form != "literal":
            is_named = Expr("compare", BOOL, "==", (case, Expr("literal", STR, name)))
            tests.append(Expr("boolean", BOOL, "and", (is_named, test)))
        elif test is not None and case.value == name:
            return test
    return direct if len(tests) == 1 else Expr("boolean", BOOL, "or", tuple(tests))


def _group_test(bits: int, enum: Enum, flags: Expr) -> Expr | None:
    if not bits:
        count = Expr("call", INT, "len", (flags,))
        return Expr("compare", BOOL, "==", (count, Expr("literal", INT, 0)))
    members = {
        bit: name for name, bit in enum.cases if bit.bit_count() == 1 and bit & bits
    }
    if len(members) < 2 or sum(members) != bits:
        return None
    tests = tuple(
        Expr("compare", BOOL, "in", (Expr("literal", STR, name), flags))
        for name in members.values()
    )
    return Expr("boolean", BOOL, "and", tests)
