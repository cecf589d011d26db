"""Plans a conversion: a function for each of its types and rules."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model.behaviour.passes import Conversion, TypeRule
from opgen.model.expressions import Name
from opgen.model.sorts import TYPE

from ..steps import Step
from . import steps as s
from .functions import add_constraints, add_options
from .matching import Matcher
from .rules import RulePlan, plan_rule


@dataclass(frozen=True)
class TypeRulePlan:
    rule: TypeRule
    # The type that the rule is tried on.
    subject: Name
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class ConversionPlan:
    conversion: Conversion
    types: tuple[TypeRulePlan, ...]
    rules: tuple[RulePlan, ...]


def plan_conversion(conversion: Conversion) -> ConversionPlan:
    return ConversionPlan(
        conversion,
        tuple(map(_plan_type_rule, conversion.types)),
        tuple(plan_rule(rule, converts=True) for rule in conversion.rules),
    )


def _plan_type_rule(rule: TypeRule) -> TypeRulePlan:
    body = Matcher()
    _, subject = body.temporary("old", TYPE)
    add_options(body, rule.options)
    body.fit(rule.match, subject, "old", "the type")
    add_constraints(body, rule.constraints)
    body.add(s.Return(rule.replacement))
    return TypeRulePlan(rule, subject, body.finish())
