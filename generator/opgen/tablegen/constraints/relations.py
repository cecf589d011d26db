"""Turns the traits that relate an op's types into type variables and conditions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import count

from .. import upstream
from ..records import Record
from ..signature import Signature, Value
from . import cpp
from .type_sets import Term, Types, conjunct, intersection, pattern
from .types import TypeReader

# The aspect of a type, `{}`, in which the members that a trait lists must agree.
_MATCHES = {
    "AllElementTypesMatch": "element({})",
    "AllShapesMatch": "shape({})",
    "AllRanksMatch": "rank({})",
    "AllElementCountsMatch": "product(shape({}))",
}
# Likewise for all the operands, and whether for the results too.
_SAME = {
    "SameOperandsAndResultType": ("{}", True),
    "SameTypeOperands": ("{}", False),
    "SameOperandsAndResultShape": ("shape({})", True),
    "SameOperandsShape": ("shape({})", False),
    "SameOperandsAndResultElementType": ("element({})", True),
    "SameOperandsElementType": ("element({})", False),
    "SameOperandsAndResultRank": ("rank({})", True),
}
_TYPED = ("Typed", "Dense", "Number")


class Relations:
    """Members of equal type form a group, which its first member stands for."""

    def __init__(self, signature: Signature, types: TypeReader) -> None:
        self._signature, self._types = signature, types
        self._values = signature.values
        self._leaders: dict[str, str] = {}
        self._transforms: list[Record] = []
        self._agreements: list[tuple[str, list[Value]]] = []
        # What the transforms make of a member's pattern, in front of its constraint.
        self._computed: dict[str, str] = {}
        self._sources: dict[str, str] = {}
        self._variables: dict[str, str] = {}
        self._fresh = self._variable_names()
        self.conditions: list[str] = []
        self.gaps: list[str] = []

    def _variable_names(self) -> Iterator[str]:
        taken = {*self._values, *self._signature.attributes}
        names = (f"{letter}{n or ''}" for n in count() for letter in "TUVW")
        return (name for name in names if name not in taken)

    def add_native(self, name: str) -> bool:
        """Take in a trait that C++ implements; return whether it is one of these."""
        if name not in _SAME:
            return False
        aspect, has_results = _SAME[name]
        values = self._signature.operands + (
            self._signature.results if has_results else []
        )
        if aspect == "{}":
            self._unite([value.name for value in values])
        else:
            self._agreements.append((aspect, values))
        return True

    def add_elements(self, section: str, wanted: str) -> None:
        """Require an element type of all the `operands` or all the `results`."""
        signature = self._signature
        for value in signature.results if section == "results" else signature.operands:
            self.conditions.append(_for_each(value, f"element({{}}) in {wanted}"))

    def add(self, trait: Record) -> bool:
        """Take in a predicate trait; return whether it is one of these."""
        names = trait.texts("values")
        if trait.is_a("ShapedTypeMatchesElementCountAndTypes"):
            self._transforms.append(trait)
            return True
        if trait.is_a("TypesMatchWith"):
            names = [trait.text("lhs"), trait.text("rhs")]
            if cpp.without_casts(cpp.normalized(trait.text("transformer"))) != "$_self":
                self._transforms.append(trait)
                return True
        if trait.is_a("AllTypesMatch", "TypesMatchWith"):
            return self._add_equal(names)
        aspect = next((v for k, v in _MATCHES.items() if trait.is_a(k)), None)
        if aspect is None or not all(name in self._values for name in names):
            return False
        self._agreements.append((aspect, [self._values[name] for name in names]))
        return True

    def _add_equal(self, names: Sequence[str]) -> bool:
        values, attributes = self._values, self._signature.attributes
        if names and all(
            n in values and values[n].wrapper == "Variadic" for n in names
        ):
            first, *rest = (name for name in values if name in names)
            self._computed |= dict.fromkeys(rest, f"*types({values[first].variable})")
            return True
        typed = {n for n, a in attributes.items() if a.kind in _TYPED}
        if not all(name in values or name in typed for name in names):
            return False
        self._unite(names)
        return True

    def _leader(self, name: str) -> str:
        while name in self._leaders:
            name = self._leaders[name]
        return name

    def _order(self) -> list[str]:
        """Members in the order in which they can bind a variable."""
        operands = [v.name for v in self._signature.operands if not v.wrapper]
        rest = sorted(self._values.values(), key=lambda value: bool(value.wrapper))
        names = [*operands, *self._signature.attributes, *(v.name for v in rest)]
        return list(dict.fromkeys(names))

    def _unite(self, names: Sequence[str]) -> None:
        leaders = sorted({self._leader(n) for n in names}, key=self._order().index)
        self._leaders |= dict.fromkeys(leaders[1:], *leaders[:1])
        if len(leaders) == 1 and leaders[0] in self._values:
            if self._values[leaders[0]].wrapper == "Variadic":
                self._variable(leaders[0])

    def _variable(self, name: str) -> str:
        leader = self._leader(name)
        if leader not in self._variables:
            self._variables[leader] = next(self._fresh)
        return self._variables[leader]

    def settle(self) -> None:
        """Call once all traits are in, since the rest depends on the groups."""
        for name in self._order():
            if name in self._leaders:
                self._variable(name)
        for trait in self._transforms:
            if not self._transform(trait):
                self.gaps.append(" ".join(trait.text("summary").split()))
        for aspect, values in self._agreements:
            self._agree(aspect, values)

    def _transform(self, trait: Record) -> bool:
        ends = ("lhs", "rhs") if trait.has("lhs") else ("shaped", "elements")
        source, target = (self._values.get(trait.text(end)) for end in ends)
        if source is None or target is None or source.wrapper:
            return False
        code = cpp.normalized(trait.text("transformer")) or upstream.ALL_ELEMENTS
        if trait.is_a("RangedTypesMatchWith") or target.wrapper.startswith("Variadic"):
            return self._spread(cpp.without_casts(code), source, target)
        if self._bind_part(code, source, target):
            return True
        expression = upstream.TRANSFORMS.get(cpp.without_casts(code))
        cast = re.match(r"cast<([\w:]+)>", code)
        if source.is_of_dialect or expression is None:
            return False
        if cast and cast[1] not in upstream.TYPE_CLASSES:
            return False
        if self._feeds(target.name, source.name) or target.name in self._computed:
            wanted = expression.format(source.variable)
            self.conditions.append(_for_each(target, f"{{}} == {wanted}"))
            return True
        self._sources[self._leader(target.name)] = self._leader(source.name)
        self._computed[target.name] = expression.format(self._variable(source.name))
        return True

    def _spread(self, code: str, source: Value, target: Value) -> bool:
        """Give a variadic the list of types that follows from one type."""
        expression = upstream.LIST_TRANSFORMS.get(code)
        if expression is None or target.wrapper != "Variadic":
            return False
        self._computed[target.name] = "*" + expression.format(
            self._variable(source.name)
        )
        return True

    def _feeds(self, name: str, other: str) -> bool:
        """Whether the type of `other` follows from that of `name` already."""
        step: str | None = self._leader(other)
        while step is not None and step != self._leader(name):
            step = self._sources.get(step)
        return step is not None

    def _bind_part(self, code: str, source: Value, target: Value) -> bool:
        """Where one type is a parameter of another, one variable stands for both."""
        probe = self._types.with_part(code, Types())
        if probe is None or probe.terms[0].head in (
            "shaped",
            "vector",
            "tensor",
            "memref",
        ):
            return False
        variable = Types((Term(self._variable(target.name), is_set=True),))
        whole = self._types.with_part(code, variable)
        assert whole is not None
        own = source.types.only
        if own and own.element and own.element.terms[0].head == variable.terms[0].head:
            return True
        if own is not None and own.head == whole.terms[0].head:
            source.types = intersection(whole, source.types)
        else:
            both = Term(others=() if source.types.is_any else (conjunct(source.types),))
            source.types = intersection(whole, Types((both,), source.types.gaps))
        return True

    def _agree(self, aspect: str, values: list[Value]) -> None:
        distinct: dict[str, Value] = {}
        for value in sorted(values, key=lambda value: bool(value.wrapper)):
            distinct.setdefault(self._leader(value.name), value)
        ordered = list(distinct.values())
        singles = [aspect.format(v.variable) for v in ordered if not v.wrapper]
        lists = [v for v in ordered if v.wrapper]
        if len(ordered) > 1 and any(v.sizes or v.is_of_dialect for v in ordered):
            self.gaps.append(f"all agree in {aspect.format('type')}")
            return
        # Each is held against all before it, since a dynamic size agrees with any.
        for index, later in enumerate(singles):
            earlier = singles[: index if "element" not in aspect else min(index, 1)]
            self.conditions += [f"{each} == {later}" for each in earlier]
        if singles:
            test = f"{aspect} == {singles[0]}"
            self.conditions += [_for_each(value, test) for value in lists]
        elif lists:
            joined = " + ".join(f"types({value.variable})" for value in lists)
            first = aspect.format(f"({joined})[0]")
            test = f"{aspect.format('each')} == {first}"
            self.conditions.append(f"all({test} for each in {joined})")

    def declarations(self) -> dict[str, str]:
        """Return the text of each operand, result and attribute."""
        found: dict[str, str] = {}
        said: set[tuple[str, str]] = set()
        for name in self._order():
            leader, value = self._leader(name), self._values.get(name)
            member = value or self._signature.attributes[name]
            computed = self._computed.get(name, "")
            parts = [p for p in (self._variables.get(leader), computed) if p]
            constraint = conjunct(member.types) if parts else pattern(member.types)
            is_said = (leader, constraint) in said and not (value and value.is_short)
            if computed.startswith("*"):
                parts = [computed]
            elif not member.types.is_any and not is_said:
                parts.append(constraint)
            if value is not None and not value.wrapper:
                said.add((leader, constraint))
            found[name] = member.text(" & ".join(parts) or ("AnyType" if value else ""))
        return found


def _for_each(value: Value, test: str) -> str:
    if value.wrapper:
        return f"all({test.format('each')} for each in {value.variable})"
    return test.format(value.variable)
