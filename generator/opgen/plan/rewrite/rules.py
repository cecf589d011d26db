"""Plans a rewrite rule: match from the root outwards, test, then build."""

from __future__ import annotations

from dataclasses import dataclass, replace

from opgen.model import expressions as e
from opgen.model import patterns as p
from opgen.model.constraints import Condition, Let
from opgen.model.expressions import Expr, Name
from opgen.model.kinds import sort_of
from opgen.model.members import Attribute, Value
from opgen.model.patterns import Pattern
from opgen.model.rewrites import OpPattern, Rule, ValuePattern
from opgen.model.sorts import INT, OP, STR, TYPES, VALUE, innermost
from opgen.model.words import snake_case

from .. import steps as common
from . import steps as s
from .functions import add_constraints, add_options
from .matching import Matcher


@dataclass(frozen=True)
class RulePlan:
    rule: Rule
    # The op that the rule is tried on.
    root: Name
    steps: tuple[common.Step, ...]
    # The rule is tried once for each of `orders` values of `order`, if it has several.
    order: Name
    orders: int
    # Whether it says why it does not apply.
    explains: bool

    @property
    def sources(self) -> tuple[str, ...]:
        """What each of the root's operands must come from, as `ods.Rule` takes it."""
        root = self.rule.match
        if not all(each.is_one for each in root.op.operands):
            return ()
        constants = {
            test.arguments[0].name
            for each in self.rule.constraints
            if isinstance(each, Condition)
            for test in _conjuncts(each.expression)
            if isinstance(test, e.Call) and test.function == "is_constant"
            if isinstance(test.arguments[0], Name)
        }
        names = [value.name for _, value in root.operands]
        is_twice = len(names) == 2 and names[0] == names[1] != ""
        sources = []
        for _, value in root.operands:
            if value.source is not None:
                sources.append(value.source.op.name)
            elif value.name in constants:
                sources.append("<constant>")
            else:
                sources.append("<same>" if is_twice else "")
        return tuple(sources) if any(sources) else ()


def _conjuncts(test: Expr) -> list[Expr]:
    if isinstance(test, e.Logic) and test.operator == "and":
        return [part for each in test.operands for part in _conjuncts(each)]
    return [test]


def plan_rule(rule: Rule, converts: bool = False) -> RulePlan:
    """A conversion's rule matches the old values, and builds from the converted ones."""
    return _Planner(rule, converts).plan()


class _Planner(Matcher):
    def __init__(self, rule: Rule, converts: bool) -> None:
        super().__init__(explains=converts)
        self._rule, self._converts = rule, converts
        # For each name that is bound to a whole attribute: where that is stored.
        self._origins: dict[str, e.Access] = {}
        self._values: list[Name] = []
        _, self._order = self.temporary("order", INT)
        self._swaps = 0

    def plan(self) -> RulePlan:
        rule = self._rule
        _, root = self.temporary("op", OP)
        add_options(self, rule.options)
        self._op(rule.match, root)
        for value in self._values if self._converts else ():
            self.name(value.name, e.Call("converted", (value,), sort=value.sort))
        constraints: list[Condition | Let] = [
            replace(each, expression=self._placed(each.expression))
            for each in rule.constraints
        ]
        add_constraints(self, constraints, self._converts)
        self.add(s.Replace(tuple(map(self._placed, rule.replacements))))
        steps, orders = self.finish(), 2**self._swaps
        return RulePlan(rule, root, steps, self._order, orders, self._converts)

    def _placed(self, node: Expr) -> Expr:
        node = node.with_children(self._placed)
        if isinstance(node, e.IfStored):
            return replace(node, place=self._origins[node.name])
        return node

    def _op(self, pattern: OpPattern, op: Name) -> None:
        for result, wanted in pattern.results:
            values = _access(op, result)
            types = e.Call("types", (values,), sort=TYPES)
            subject = e.TypeOf(values) if result.is_one else types
            self.fit(wanted, subject, f"{result.name}_type", result.name)
        operands = self._operands(pattern, op)
        for (operand, value), found in zip(pattern.operands, operands, strict=True):
            self._value(value, found, operand.name)
        for attribute, wanted in pattern.attributes:
            self._attribute(attribute, wanted, op)
        for member, name in pattern.parts:
            self._bind(name, e.Access(op, member, sort=member.sort), member.name)

    def _operands(self, pattern: OpPattern, op: Name) -> list[Expr]:
        operands: list[Expr] = [_access(op, each) for each, _ in pattern.operands]
        if not pattern.may_swap:
            return operands
        pair = [self.temporary(each.name, VALUE) for each, _ in pattern.operands]
        targets = tuple(target for target, _ in pair)
        self.add(s.Swap(targets, tuple(operands), self._order, self._swaps))
        self._swaps += 1
        return [local for _, local in pair]

    def _attribute(self, attribute: Attribute, wanted: Pattern, op: Name) -> None:
        stored = e.Access(op, attribute, _is_word(wanted), sort=sort_of(attribute.kind))
        if isinstance(wanted, p.Variable):
            self._origins.setdefault(wanted.name, stored)
        self.fit(wanted, stored, attribute.name, attribute.name)

    def _bind(self, name: str, value: Expr, what: str) -> Expr:
        if name in self.places:
            with self.because(f"{what} must be the same as {name}"):
                self.add(s.NeedSame(value, Name(name, sort=value.sort)))
            return value
        local = self.name(name, value)
        if innermost(value.sort) == VALUE:
            self._values.append(local)
        return local

    def _value(self, pattern: ValuePattern, value: Expr, wish: str) -> None:
        if pattern.name:
            value = self._bind(pattern.name, value, wish)
        if pattern.type is not None:
            local = f"{pattern.name or wish}_type"
            self.fit(pattern.type, e.TypeOf(value), local, wish)
        if pattern.items is not None:
            value = self.local(wish, value)
            with self.because(f"{wish} must be a list of {len(pattern.items)}", value):
                self.add(s.NeedLength(value, len(pattern.items)))
            for index, item in enumerate(pattern.items):
                each = e.Index(value, e.number(index), is_safe=True, sort=VALUE)
                self._value(item, each, wish)
        if pattern.source is not None and pattern.result is not None:
            self._source(pattern.source, pattern.result, value, wish)

    def _source(self, source: OpPattern, result: Value, value: Expr, what: str) -> None:
        ref = source.op.ref
        op = self.local(
            snake_case(ref.class_name or ref.key), e.DefiningOp(value, sort=OP)
        )
        with self.because(f"{what} must be the {result.name} of {source.op.name}"):
            self.add(s.NeedOp(op, ref))
            if len(source.op.results) > 1:
                self.add(s.NeedResult(value, _access(op, result), result.is_one))
        self._op(source, op)


def _access(op: Name, value: Value) -> e.Access:
    return e.Access(op, value, sort=value.sort)


def _is_word(pattern: Pattern) -> bool:
    wanted = pattern.expression if isinstance(pattern, p.Computed) else None
    return isinstance(wanted, e.Constant) and wanted.sort == STR and wanted.value != ""
