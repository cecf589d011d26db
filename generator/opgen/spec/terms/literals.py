"""What a literal means when it is held against an attribute of some kind."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from opgen import ir
from opgen.model import expressions as e
from opgen.model import kinds as k
from opgen.model import patterns as p
from opgen.model.expressions import Expr
from opgen.model.kinds import Enum, Kind
from opgen.model.patterns import Pattern
from opgen.model.sorts import INT, STR, ListOf

from .bindings import Binding


def kind_of(node: Expr, names: Mapping[str, Binding]) -> Kind | None:
    """What only picks or collects attributes keeps their kind, if they have just one."""
    if isinstance(node, e.Name):
        return names[node.name].kind if node.name in names else None
    if isinstance(node, e.Index | e.Slice | e.Spread):
        return kind_of(node.items, names)
    if isinstance(node, e.Comprehension):
        own = {n: Binding(INT, kind=kind_of(source, names)) for n, source in node.loops}
        return kind_of(node.body, {**names, **own})
    if isinstance(node, e.Conditional):
        parts = [node.then, node.otherwise]
    elif isinstance(node, e.Items | e.Arithmetic) and isinstance(node.sort, ListOf):
        parts = node.children()
    else:
        return None
    kinds = [kind_of(part, names) for part in parts]
    return kinds[0] if kinds and kinds.count(kinds[0]) == len(kinds) else None


def denoted(given: Expr, kind: Kind | None) -> Expr:
    """Spell literals as the accessor would: 255 is -1 in an I8, and a case has one name."""
    if kind is None:
        return given
    if isinstance(given, e.Items | e.Conditional):
        return given.with_children(lambda child: denoted(child, kind))
    if not isinstance(given, e.Constant):
        return given
    if isinstance(kind, k.EnumKind) and not kind.enum.is_flags:
        cases = dict(kind.enum.cases)
        names = (name for name in cases if cases[name] == cases.get(str(given.value)))
        return replace(given, value=next(names, given.value))
    if (scalar := _scalar(kind)) and type(given.value) is int:
        try:
            stored = ir.IntegerAttr(given.value, ir.parse_type(scalar))
        except ir.Error:
            # It is out of range, or the type is a float.
            return given
        return replace(given, value=stored.value)
    return given


def _scalar(kind: Kind) -> str | None:
    if isinstance(kind, k.NumberKind) and isinstance(kind.pattern, p.Exact):
        return kind.pattern.name
    return kind.scalar if isinstance(kind, k.IntegerKind | k.DenseIntsKind) else None


def denoted_pattern(pattern: Pattern, kind: Kind | None) -> Pattern:
    if isinstance(pattern, p.Computed):
        return replace(pattern, expression=denoted(pattern.expression, kind))
    if isinstance(pattern, p.Either | p.Both | p.Sequence):
        return p.with_parts(pattern, lambda part: denoted_pattern(part, kind))
    return pattern


def flag_test(case: Expr, flags: Expr, kind: Kind | None) -> Expr:
    """Return `case in flags`. The value holds single flags only, so groups are spelt out."""
    direct = e.Comparison("in", case, flags)
    if not isinstance(kind, k.EnumKind):
        return direct
    tests: list[Expr] = [direct]
    for name, bits in kind.enum.cases:
        test = _group_test(bits, kind.enum, flags)
        if test is None:
            continue
        if not isinstance(case, e.Constant):
            is_named = e.Comparison("==", case, e.Constant(name, sort=STR))
            tests.append(e.Logic("and", (is_named, test)))
        elif case.value == name:
            return test
    return direct if len(tests) == 1 else e.Logic("or", tuple(tests))


def _group_test(bits: int, enum: Enum, flags: Expr) -> Expr | None:
    if not bits:
        return e.Comparison("==", e.Call("len", (flags,), sort=INT), e.number(0))
    members = {
        bit: name for name, bit in enum.cases if bit.bit_count() == 1 and bit & bits
    }
    if len(members) < 2 or sum(members) != bits:
        return None
    names = (e.Constant(name, sort=STR) for name in members.values())
    return e.Logic("and", tuple(e.Comparison("in", name, flags) for name in names))
