"""Finds what each hook of a dialect is used for, which decides its signature."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from opgen.model import formats as f
from opgen.model.behaviour.interfaces import Method
from opgen.model.dialects import Dialect, Function
from opgen.model.entries import Definition, Entry, Field, Hook
from opgen.model.references import TypeClass
from opgen.model.rewrites import Option

from .syntax.slots import Slot, slot_of, slots_in

_VERBS: tuple[Literal["parse", "print"], ...] = ("parse", "print")


@dataclass(frozen=True)
class Places:
    """A hook's arguments or results, as a row for each directive that calls it."""

    rows: list[list[Slot]]

    @property
    def counts(self) -> list[int]:
        return sorted(set(map(len, self.rows)))

    @property
    def varies(self) -> bool:
        return len(self.counts) > 1

    @property
    def columns(self) -> list[tuple[Slot, ...]]:
        """What stands in each place, if their number does not vary."""
        return list(zip(*self.rows, strict=True))

    @property
    def everything(self) -> list[Slot]:
        return [slot for row in self.rows for slot in row]


@dataclass(frozen=True)
class HookUse:
    hook: Hook
    # The ops, types or attributes that name it.
    entries: tuple[Entry, ...] = ()
    function: Function | None = None
    # For the role `implements`.
    method: Method | None = None
    attached_to: tuple[TypeClass, ...] = ()
    # For the role `pass`.
    options: tuple[Option, ...] = ()

    @property
    def name(self) -> str:
        return self.hook.name

    @property
    def role(self) -> str:
        return self.hook.role

    @property
    def noun(self) -> str:
        first = self.entries[0] if self.entries else None
        if not isinstance(first, Definition):
            return "op"
        return "type" if first.is_type else "attribute"

    @property
    def fields(self) -> tuple[Field, ...]:
        """For the role `bytecode`: what the hook is given."""
        first = self.entries[0]
        assert isinstance(first, Definition)
        return next(each.fields for each in first.encodings if each.hook == self.hook)

    @cached_property
    def directives(self) -> list[f.Custom]:
        """Every custom directive that calls the hook."""
        return [
            each
            for entry in dict.fromkeys(self.entries)
            for each in (entry.format.all_elements if entry.format else ())
            if isinstance(each, f.Custom) and self._is_called_by(each, entry)
        ]

    def _is_called_by(self, directive: f.Custom, entry: Entry) -> bool:
        called = (entry.custom_hook(directive, verb) for verb in _VERBS)
        return any(h.name == self.name and h.home is self.hook.home for h in called)

    @property
    def slots(self) -> Places:
        """All that the directives name."""
        return Places([list(map(slot_of, each.arguments)) for each in self.directives])

    @property
    def given(self) -> Places:
        return Places(
            [
                [slot_of(x) for x in each.arguments if isinstance(x, f.Reference)]
                for each in self.directives
            ]
        )

    @property
    def filled(self) -> Places:
        return Places([slots_in(each) for each in self.directives])


def hook_uses(dialect: Dialect) -> list[HookUse]:
    owners: dict[str, tuple[Hook, list[Entry]]] = {}
    for entry in (*dialect.definitions, *dialect.ops, *dialect.borrowers):
        for hook in entry.hooks:
            if hook.home is dialect.namespace:
                owners.setdefault(hook.name, (hook, []))[1].append(entry)
    uses = [
        HookUse(hook, tuple(entries), method=_method(hook, entries[0]))
        for hook, entries in owners.values()
    ]
    uses += _attached(dialect, owners)
    uses += [HookUse(p.hook, options=p.options) for p in dialect.passes if p.hook]
    if dialect.verify_attribute is not None:
        uses.append(HookUse(dialect.verify_attribute))
    return uses + [HookUse(each.hook, function=each) for each in dialect.functions]


def _method(hook: Hook, entry: Entry) -> Method | None:
    answers = (answer for each in entry.implementations for answer in each.answers)
    return next((answer.method for answer in answers if answer.hook == hook), None)


def _attached(dialect: Dialect, known: Container[str]) -> list[HookUse]:
    uses: dict[str, HookUse] = {}
    for attachment in dialect.attachments:
        target = attachment.target
        cls = target.ref if isinstance(target, Entry) else target
        for answer in (a for each in attachment.implementations for a in each.answers):
            if answer.hook is not None and answer.hook.name not in known:
                new = HookUse(answer.hook, method=answer.method)
                use = uses.get(answer.hook.name, new)
                uses[use.name] = replace(use, attached_to=(*use.attached_to, cls))
    return list(uses.values())
