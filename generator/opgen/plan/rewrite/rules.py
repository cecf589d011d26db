"""Plans a rewrite rule: match from the root outwards, test, then build."""

from __future__ import annotations

from dataclasses import dataclass, replace

from opgen.model import expressions as e
from opgen.model import patterns as p
from opgen.model.constraints import Condition, Let
from opgen.model.expressions import Expr, Name
from opgen.model.inference import items_of
from opgen.model.kinds import sort_of
from opgen.model.members import Attribute, Value
from opgen.model.patterns import Pattern
from opgen.model.rewrites import OpPattern, Rule, ValuePattern
from opgen.model.sorts import INTS, OP, STR, TYPE, TYPES, VALUE
from opgen.model.words import snake_case

from .. import steps as common
from ..bodies import Body
from . import steps as s
from .functions import add_constraints


@dataclass(frozen=True)
class RulePlan:
    rule: Rule
    # The op that the rule is tried on.
    root: Name
    steps: tuple[common.Step, ...]


def plan_rule(rule: Rule) -> RulePlan:
    return _Planner().plan(rule)


class _Planner(Body):
    def __init__(self) -> None:
        super().__init__()
        # For each name that is bound to a whole attribute: where that is stored.
        self._origins: dict[str, e.Access] = {}

    def plan(self, rule: Rule) -> RulePlan:
        _, root = self.temporary("op", OP)
        self._op(rule.match, root)
        constraints: list[Condition | Let] = [
            replace(each, expression=self._placed(each.expression))
            for each in rule.constraints
        ]
        add_constraints(self, constraints)
        self.add(s.Replace(tuple(map(self._placed, rule.replacements))))
        return RulePlan(rule, root, self.finish())

    def _placed(self, node: Expr) -> Expr:
        node = node.with_children(self._placed)
        if isinstance(node, e.IfStored):
            return replace(node, place=self._origins[node.name])
        return node

    def _local(self, wish: str, value: Expr) -> Name:
        if isinstance(value, Name):
            return value
        target, local = self.temporary(wish, value.sort)
        self.add(common.Let(target, value))
        return local

    def _bind(self, name: str, value: Expr) -> Name:
        self.add(common.Let(self.bind(name), value))
        return Name(name, sort=value.sort)

    def _op(self, pattern: OpPattern, op: Name) -> None:
        for result, wanted in pattern.results:
            values = _access(op, result)
            types = e.Call("types", (values,), sort=TYPES)
            subject = e.TypeOf(values) if result.is_one else types
            self._match(wanted, subject, f"{result.name}_type")
        for operand, value in pattern.operands:
            self._value(value, _access(op, operand), operand.name)
        for attribute, wanted in pattern.attributes:
            self._attribute(attribute, wanted, op)

    def _attribute(self, attribute: Attribute, wanted: Pattern, op: Name) -> None:
        stored = e.Access(op, attribute, _is_word(wanted), sort=sort_of(attribute.kind))
        if isinstance(wanted, p.Variable):
            self._origins.setdefault(wanted.name, stored)
        self._match(wanted, stored, attribute.name)

    def _value(self, pattern: ValuePattern, value: Expr, wish: str) -> None:
        if pattern.name in self.places:
            self.add(s.NeedSame(value, Name(pattern.name, sort=value.sort)))
        elif pattern.name:
            value = self._bind(pattern.name, value)
        if pattern.type is not None:
            self._match(pattern.type, e.TypeOf(value), f"{pattern.name or wish}_type")
        if pattern.items is not None:
            value = self._local(wish, value)
            self.add(s.NeedLength(value, len(pattern.items)))
            for index, item in enumerate(pattern.items):
                each = e.Index(value, e.number(index), is_safe=True, sort=VALUE)
                self._value(item, each, wish)
        if pattern.source is not None and pattern.result is not None:
            self._source(pattern.source, pattern.result, value)

    def _source(self, source: OpPattern, result: Value, value: Expr) -> None:
        ref = source.op.ref
        op = self._local(
            snake_case(ref.class_name or ref.key), e.DefiningOp(value, sort=OP)
        )
        self.add(s.NeedOp(op, ref))
        if len(source.op.results) > 1:
            self.add(s.NeedResult(value, _access(op, result), result.is_one))
        self._op(source, op)

    def _match(self, pattern: Pattern, subject: Expr, wish: str) -> None:
        """Bind the pattern's new names, and decline the op if it does not fit."""
        if isinstance(pattern, p.Anything):
            return
        if all(name in self.places for name in pattern.variables()):
            if not isinstance(pattern, p.Exact | p.InSet | p.Variable | p.Computed):
                subject = self._local(wish, subject)
            self.add(s.NeedFit(subject, pattern))
        elif isinstance(pattern, p.Variable):
            self._bind(pattern.name, subject)
        elif isinstance(pattern, p.Both):
            for part in pattern.parts:
                self._match(part, subject, wish)
                if isinstance(part, p.Variable):
                    subject = Name(part.name, sort=part.sort)
        elif isinstance(pattern, p.Sequence):
            self._sequence(pattern, self._local(wish, subject), wish)
        else:
            assert isinstance(pattern, p.Shaped | p.Parametric)
            self._structure(pattern, self._local(wish, subject))

    def _sequence(self, pattern: p.Sequence, subject: Name, wish: str) -> None:
        if pattern.least_length:
            self.add(s.NeedLength(subject, pattern.least_length, pattern.has_rest))
        for part, item in items_of(pattern, subject):
            self._match(part, item, wish)

    def _structure(self, pattern: p.Shaped | p.Parametric, subject: Name) -> None:
        cls = pattern.cls
        self.add(s.NeedClass(subject, cls))
        if isinstance(pattern, p.Parametric):
            for name, part in pattern.fields:
                field = e.Part(subject, cls, name, is_safe=True, sort=part.sort)
                self._match(part, field, name)
            return
        element = e.Part(subject, cls, "element", is_safe=True, sort=TYPE)
        self._match(pattern.element, element, "element")
        if pattern.sizes is not None:
            self.add(s.NeedRank(subject))
            self._match(pattern.sizes, e.Call("shape", (subject,), sort=INTS), "sizes")


def _access(op: Name, value: Value) -> e.Access:
    return e.Access(op, value, sort=value.sort)


def _is_word(pattern: Pattern) -> bool:
    wanted = pattern.expression if isinstance(pattern, p.Computed) else None
    return isinstance(wanted, e.Constant) and wanted.sort == STR and wanted.value != ""
