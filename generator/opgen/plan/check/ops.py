"""Plans the one function that both verifies an op and infers its result types."""

from __future__ import annotations

from dataclasses import dataclass
from typing import assert_never

from opgen.model import constraints as c
from opgen.model import expressions as e
from opgen.model import kinds as k
from opgen.model import patterns as p
from opgen.model.entries import Op
from opgen.model.expressions import Expr, Name
from opgen.model.inference import built
from opgen.model.members import Attribute, Region, Value
from opgen.model.sorts import INT, INTS, TYPE, VALUE, VALUES

from ..reading import read_values, value_name
from ..steps import Let, Step, Target
from . import steps as s
from .matching import Matcher
from .structure import region_steps

_BLOCK_COUNTS = {"one": (1, 1), "at_most_one": (0, 1), "at_least_one": (1, None)}


@dataclass(frozen=True)
class CheckPlan:
    # The types that only a builder's caller can choose.
    arguments: tuple[Name, ...]
    steps: tuple[Step, ...]


def plan_check(op: Op) -> CheckPlan:
    return _Planner(op).plan()


class _Planner(Matcher):
    def __init__(self, op: Op) -> None:
        super().__init__()
        self._op = op
        for member in (*op.operands, *op.results, *op.attributes):
            self.bind(member.variable)

    def plan(self) -> CheckPlan:
        op = self._op
        for step in read_values(op, s.ReadPlain):
            self.add(step)
        for attribute in op.attributes:
            if k.pattern_of(attribute.kind) is None:
                self._read(attribute)
        for value in op.operands:
            if value.sizes is not None:
                self.add(s.CheckGroups(value))
        for operand, attribute in op.mixed_lists:
            self.require(_fills_gaps(operand, attribute))
        arguments = tuple(self._choose(*choice) for choice in op.choices)
        for constraint in op.constraints:
            self._constraint(constraint)
        return CheckPlan(arguments, self.finish())

    def _read(self, member: Attribute | Value) -> None:
        self.add(s.ReadPlain(Target(member.variable), member))

    def _choose(self, argument: str, variable: str) -> Name:
        _, local = self.temporary(argument, TYPE)
        shown = c.result_showing(variable, self._op.results)
        what = shown[0].name if shown else variable
        self.add(
            s.Choose(self.bind(variable, what), what, local, self._given(variable))
        )
        return local

    def _given(self, variable: str) -> Expr | None:
        """Return what a result's given type says of a variable: nothing, while inferring."""
        shown = c.result_showing(variable, self._op.results)
        if shown is None:
            return None
        result, is_element = shown
        function = "given_element" if is_element else "given_type"
        return e.Call(function, (value_name(result),), sort=TYPE)

    def _constraint(self, constraint: c.Constraint) -> None:
        match constraint:
            case c.Match():
                self._member(constraint)
            case c.Overloads():
                self._overloads(constraint)
            case c.Condition():
                self.require(constraint)
            case c.Let(name, expression, text):
                self.add(Let(Target(name), expression, _may_fail(expression)), name)
                self.bind(name, text)
                self.causes.note(name, list(expression.names()))
            case _:
                assert_never(constraint)

    def _overloads(self, table: c.Overloads) -> None:
        # These are compared as attributes, since their plain values say too little.
        numbers = {
            attribute.variable: attribute
            for attribute in self._op.attributes
            if isinstance(attribute.kind, k.FloatKind | k.NumberKind)
        }
        columns: list[Expr | Attribute] = []
        for name in table.columns:
            given = self._given(name) if name in table.chosen else numbers.get(name)
            columns.append(given or Name(name, sort=TYPE))
        targets = tuple(
            self.bind(name, "the overload") if name in table.chosen else None
            for name in table.columns
        )
        self.add(s.Overload(targets if table.chosen else (), tuple(columns)))

    def _member(self, match: c.Match) -> None:
        member = match.member
        if isinstance(member, Attribute):
            self._attribute(member)
        elif isinstance(member, Region):
            self._region(member)
        elif member.types is not None:
            local = value_name(member)
            self.add(s.ExpectAll(member.name, local, member.types, member.is_loose))
            if member.is_result:
                self._read(member)
        elif member.is_one:
            self._single(member, match)
        else:
            self._several(member)

    def _attribute(self, attribute: Attribute) -> None:
        kind, name = attribute.kind, attribute.name
        if (parts := k.element_names(kind)) is not None:
            self.unpack(parts, Name(attribute.variable, sort=k.sort_of(kind)), name)
        may_be_plain = isinstance(kind, k.NumberKind | k.TypedKind | k.DenseKind)
        if may_be_plain or k.pattern_of(kind) is not None:
            if attribute.is_one:
                self._attribute_type(attribute, may_be_plain)
            else:
                with self.nested() as body:
                    self._attribute_type(attribute, may_be_plain)
                self.add(s.IfStored(attribute, body=tuple(body)))
            self._read(attribute)
        elif (pattern := k.pattern_of(k.innermost_kind(kind))) is not None:
            target, each = self.temporary("each", TYPE)
            with self.nested() as body:
                self.match(pattern, each, name, f"each type in {name}")
            self.add(s.ForEachType(target, attribute, body=tuple(body)))

    def _attribute_type(self, attribute: Attribute, may_be_plain: bool) -> None:
        pattern, name = k.pattern_of(attribute.kind) or p.ANYTHING, attribute.name
        hint = self._hint(pattern) if may_be_plain else None
        target, local = self.temporary(f"{name}_type", TYPE)
        self.add(s.AttributeType(target, attribute, hint, may_be_plain))
        self.match(pattern, local, name, f"the type of {name}")

    def _hint(self, pattern: p.Pattern) -> Expr | None:
        """Return the type that a builder's plain value gets."""
        for part in pattern.conjuncts():
            if self.is_bound(part) and (type := built(part)):
                return type
        for part in pattern.conjuncts():
            if isinstance(part, p.Variable):
                return self._given(part.name)
        return None

    def _several(self, value: Value) -> None:
        items: Expr = value_name(value)
        if value.arity == "groups":
            items = e.Call("flat", (items,), sort=VALUES)
        is_variadic = value.arity == "variadic"
        if value.is_result and is_variadic:
            self.add(s.NeedType(value, value_name(value)))
        must_bind = is_variadic and not value.is_result and self._is_shared(value)
        if must_bind or self.is_bound(value.pattern):
            self._each(value, items)
        else:
            with self.nested() as body:
                self._each(value, items)
            self.add(s.IfAny(items, body=tuple(body)))

    def _each(self, value: Value, items: Expr) -> None:
        if not self.is_bound(value.pattern):
            target, first = self.temporary("first", TYPE)
            self.add(s.First(target, value.name, items))
            self.match(value.pattern, first, f"{value.name}[0]")
        target, each = self.temporary("each", VALUE)
        with self.nested() as body:
            self.match(value.pattern, e.TypeOf(each), value.name)
        self.add(s.ForEach(target, items, body=tuple(body)))

    def _is_shared(self, value: Value) -> bool:
        """Whether another constraint may need a name that the value's pattern binds."""
        names = set(value.pattern.variables())
        return any(
            not names.isdisjoint(c.mentioned_names(other))
            for other in self._op.constraints
            if not (isinstance(other, c.Match) and other.member is value)
        )

    def _single(self, value: Value, match: c.Match) -> None:
        local = value_name(value)
        if value.is_result and match.inferred is None:
            self.add(s.NeedType(value, local, self._op.hook("infer")))
        elif match.inferred and match.inferred_by is None:
            self.add(s.Infer(local, match.inferred))
        for part in sorted(
            value.pattern.conjuncts(),
            key=lambda part: (part is not match.inferred_by, not part.variables()),
        ):
            type = built(part) if self.is_bound(part) else None
            infers = type is not None and part is match.inferred_by
            # The type that is built of `T & Integer` is `T`, which may be no integer.
            says_more = any(isinstance(each, p.Both) for each in part.walk())
            if isinstance(part, p.Shaped) and type and (infers or _is_static(part)):
                self._expect_shaped(value, part, refines=infers)
                if says_more:
                    self.match(part, e.TypeOf(local), value.name)
            elif type is None or not infers:
                self.match(part, e.TypeOf(local), value.name)
            elif isinstance(part, p.Parametric) and (part.variables() or says_more):
                self.add(s.Infer(local, type))
                self.match(part, e.TypeOf(local), value.name)
            else:
                is_ready = isinstance(type, Name | e.ScalarType | e.TypeOf)
                self.add(s.Expect(value.name, local, type, is_ready, value.is_loose))

    def _expect_shaped(self, value: Value, pattern: p.Shaped, refines: bool) -> None:
        type, sizes = built(pattern), pattern.sizes
        assert isinstance(type, e.MakeShaped) and sizes is not None
        targets = tuple(
            Target(size.name) if isinstance(size, p.Variable) else None
            for size in sizes.parts
        )
        self.add(
            s.ExpectShaped(
                targets if refines and not sizes.has_rest else (),
                value.name,
                value_name(value),
                type.cls,
                type.element,
                type.sizes,
                _is_static(pattern),
                pattern.takes_unranked,
            )
        )

    def _region(self, region: Region) -> None:
        with region_steps(self, region) as local:
            if region.blocks != "any":
                self.add(s.CountBlocks(region, local, *_BLOCK_COUNTS[region.blocks]))
            if region.arguments is not None:
                self.add(s.EntryArguments(region, local, region.arguments))


def _fills_gaps(operand: Value, attribute: Attribute) -> c.Condition:
    numbers = Name(attribute.variable, sort=INTS)
    gaps = e.Call("count_dynamic", (numbers,), sort=INT)
    count = e.Call("len", (value_name(operand),), sort=INT)
    message = f"{operand.name} needs a value for each dynamic item of {attribute.name}"
    return c.Condition(e.Comparison("==", gaps, count), "", message)


def _is_static(pattern: p.Shaped) -> bool:
    """Whether each size is a number, which a dynamic size does not meet."""
    if pattern.sizes is None or pattern.takes_unranked:
        return False
    return all(
        isinstance(size, p.Computed) and isinstance(size.expression, e.Constant)
        for size in pattern.sizes.parts
    )


def _may_fail(expression: Expr) -> bool:
    partial = e.Call | e.HookCall | e.Quotient | e.Index | e.MakeShaped | e.MakeType
    return any(
        isinstance(node, partial)
        or (isinstance(node, e.Arithmetic) and node.operator in ("//", "%", "<<"))
        for node in expression.walk()
    )
