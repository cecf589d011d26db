"""Finds what a spec has for Python alone."""

from __future__ import annotations

from collections.abc import Iterator

from opgen.model.behaviour import interfaces as i
from opgen.model.dialects import Dialect, SpecFile
from opgen.model.entries import Entry, Op
from opgen.model.problems import Location, Problem

from .behaviour.branches import is_branch
from .behaviour.effects import plan_effects
from .behaviour.interfaces import is_declared
from .ops import is_function

Omission = tuple[Location, str]


def left_out(dialect: Dialect) -> Iterator[Problem]:
    for where, what in _of_dialect(dialect):
        yield Problem(where, f"the C++ dialect leaves out {what}", "warning")


def _of_dialect(dialect: Dialect) -> Iterator[Omission]:
    for entry in (*dialect.definitions, *dialect.ops):
        hooks = entry.hooks_for("methods", "class_methods")
        for hook in () if entry.ref.native.declarations else hooks:
            if hook.home is dialect.namespace:
                advice = "write one under 'cpp: {declarations: ...}'"
                yield hook.location, f"the method '{hook.name}'; {advice}"
        for hook in entry.hooks_for("name_arguments"):
            yield hook.location, "the names of a region's arguments"
        for each in entry.implementations:
            if what := _of_implementation(entry, each):
                yield each.location, what
    for op in dialect.ops:
        for effect in plan_effects(op).widened:
            what = f"which values '{effect.text}' is on"
            yield op.location, f"{what}, and takes it to be on any memory"
    for file in dialect.files:
        yield from _of_file(file)
    if computing := [op for op in dialect.ops if op.computation or op.hook("computes")]:
        yield computing[0].location, "'computes' and its folds, here and in other ops"
    if encoded := next((op for op in dialect.ops if op.opcode is not None), None):
        yield encoded.location, "opcodes and availability, here and in other ops"
    if dialect.opaque:
        yield dialect.files[0].location, "'opaque', and refuses what it does not define"


def _of_file(file: SpecFile) -> Iterator[Omission]:
    for rules in file.rule_sets:
        yield rules.ref.location, f"the rewrites '{rules.name}'"
    for table in file.tables:
        yield table.ref.location, f"the table '{table.ref.key}'"
    for conversion in file.conversions:
        yield conversion.ref.location, f"the conversion '{conversion.name}'"
    for each in file.passes:
        yield each.ref.location, f"the pass '{each.name}'"
    for attachment in file.attachments:
        target = attachment.target
        name = target.name if isinstance(target, Entry) else target.value
        for attached in attachment.implementations:
            what = f"attaching '{attached.interface.name}' to '{name}'"
            if attached.interface.subject == "types":
                what += ", so a pattern that names the interface refuses that type"
            yield attached.location, what


def _of_implementation(entry: Entry, implementation: i.Implementation) -> str | None:
    interface, what = implementation.interface, f"'{implementation.interface.name}'"
    if is_declared(interface, entry):
        return None
    if not isinstance(entry, Op) or interface.ref is not None:
        return f"{what}, whose dialect exists in C++ already"
    if interface is i.EFFECTS:
        is_listed = implementation.is_implied
        return None if is_listed else f"{what}, so the op may have any effect"
    if interface is i.REGION_BRANCH and implementation.is_implied:
        return f"{what}, and only checks the types along 'control_flow'"
    if interface is i.REGION_BRANCH:
        return f"{what}, and does not check the types along its edges"
    if interface is i.BRANCH and is_branch(entry):
        return None
    if interface is i.CALLABLE and is_function(entry):
        own = ", ".join(f"'{each.method.name}'" for each in implementation.answers)
        return f"{own} of {what}" if own else None
    return what
