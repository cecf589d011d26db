"""Plans the methods of interfaces: defaults, and each implementation's own."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from opgen.model.behaviour import interfaces as i
from opgen.model.behaviour.interfaces import (
    Answer,
    Attachment,
    Implementation,
    Interface,
    Method,
)
from opgen.model.entries import Entry, Op
from opgen.model.members import Member
from opgen.model.references import TypeClass

from ..bodies import Body
from ..rewrite import steps as s
from ..steps import Step
from .variables import bind_names


@dataclass(frozen=True)
class MethodPlan:
    interface: Interface
    method: Method
    # What the steps call each of its arguments.
    arguments: tuple[str, ...]
    # Empty for a method that every implementation must give.
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class AttachmentPlan:
    cls: TypeClass
    members: tuple[Member, ...]
    interface: Interface
    methods: tuple[MethodPlan, ...]


def plan_own_methods(entry: Entry) -> tuple[MethodPlan, ...]:
    plans = (_plan_methods(each, entry) for each in entry.implementations)
    return tuple(method for methods in plans for method in methods)


def plan_attachment(attachment: Attachment) -> Iterator[AttachmentPlan]:
    target = attachment.target
    entry = target if isinstance(target, Entry) else None
    for each in attachment.implementations:
        yield AttachmentPlan(
            target.ref if isinstance(target, Entry) else target,
            entry.members if entry else (),
            each.interface,
            _plan_methods(each, entry),
        )


def plan_interface(interface: Interface) -> tuple[MethodPlan, ...]:
    return tuple(
        _plan(
            interface,
            method,
            None,
            s.Return(method.default) if method.default else None,
        )
        for method in interface.methods
    )


def _plan_methods(
    implementation: Implementation, entry: Entry | None
) -> tuple[MethodPlan, ...]:
    """`entry` is None for a builtin type."""
    interface = implementation.interface
    if implementation.is_implied and isinstance(entry, Op):
        only = interface.methods[0]
        if interface is i.EFFECTS:
            return (_plan(interface, only, entry, _return_effects(entry)),)
        if interface is i.REGION_BRANCH:
            return (_plan(interface, only, entry, _return_edges(entry)),)
    return tuple(
        _plan(interface, answer.method, entry, _last_step(answer))
        for answer in implementation.answers
    )


def _return_effects(op: Op) -> Step:
    return s.ReturnEffects(tuple((each.kind, each.values) for each in op.effects or ()))


def _return_edges(op: Op) -> Step:
    ways = tuple((way.source, way.target, way.passes) for way in op.control_flow)
    return s.ReturnEdges(ways)


def _last_step(answer: Answer) -> Step:
    if answer.expression is not None:
        return s.Return(answer.expression)
    assert answer.hook is not None
    return s.AskHook(answer.hook)


def _plan(
    interface: Interface, method: Method, entry: Entry | None, last: Step | None
) -> MethodPlan:
    body = Body()
    if entry is not None:
        bind_names(body, entry)
    # An argument with one of the entry's own names is known not to be read.
    arguments = tuple(
        f"{name}#argument" if name in body.places else name
        for name, _ in method.arguments
    )
    if last is not None:
        body.add(last)
    return MethodPlan(interface, method, arguments, body.finish())
