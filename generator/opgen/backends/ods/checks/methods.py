"""Takes the plan of a method apart, for the C++ function that it becomes."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model.behaviour.interfaces import REGION_BRANCH, expression_sort
from opgen.model.entries import Hook, Op
from opgen.model.expressions import Expr
from opgen.model.members import Parameter
from opgen.model.sorts import Sort
from opgen.plan.behaviour.methods import MethodPlan, plan_own_methods
from opgen.plan.check.steps import ReadPlain
from opgen.plan.rewrite.steps import AskHook, Return, ReturnEdges
from opgen.plan.steps import Step

from .scopes import Scope

_SELF_TYPES = {"types": "Type", "attributes": "Attribute"}


@dataclass(frozen=True)
class MethodBody:
    plan: MethodPlan

    @property
    def reading(self) -> tuple[Step, ...]:
        """The steps that bind what the last one needs."""
        return self.plan.steps[:-1]

    @property
    def hook(self) -> Hook | None:
        last = self.plan.steps[-1]
        return last.hook if isinstance(last, AskHook) else None

    @property
    def value(self) -> Expr:
        last = self.plan.steps[-1]
        assert isinstance(last, Return)
        return last.value

    @property
    def edges(self) -> ReturnEdges:
        last = self.plan.steps[-1]
        assert isinstance(last, ReturnEdges)
        return last

    @property
    def parameters(self) -> list[Parameter]:
        read = (step.member for step in self.reading if isinstance(step, ReadPlain))
        return [each for each in read if isinstance(each, Parameter)]

    @property
    def arguments(self) -> list[tuple[int, str, Sort]]:
        """The position, name and sort of each that is read."""
        pairs = zip(self.plan.arguments, self.plan.method.arguments, strict=True)
        return [
            (index, name, expression_sort(sort))
            for index, (name, (_, sort)) in enumerate(pairs)
            if self._reads(name)
        ]

    @property
    def self_type(self) -> str | None:
        """The type of `self`, if that is read."""
        is_hidden = any(each.variable == "self" for each in self.parameters)
        is_read = self._reads("self") and not is_hidden
        return _SELF_TYPES.get(self.plan.interface.subject) if is_read else None

    def names(self, cpp: Scope) -> list[str]:
        """Return what the function calls its arguments."""
        return [cpp.fresh(f"given_{name}") for name, _ in self.plan.method.arguments]

    def _reads(self, name: str) -> bool:
        return any(name in step.reads() for step in self.plan.steps)


def control_flow(op: Op) -> MethodBody | None:
    if not op.control_flow:
        return None
    plans = plan_own_methods(op)
    return MethodBody(next(each for each in plans if each.interface is REGION_BRANCH))
