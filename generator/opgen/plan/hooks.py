"""Finds what each hook of a dialect is used for, which decides its signature."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model import formats as f
from opgen.model.dialects import Dialect, Function
from opgen.model.entries import Definition, Entry, Hook

from .syntax.slots import Slot, slot_of, slots_in


@dataclass(frozen=True)
class HookUse:
    hook: Hook
    # The ops, types or attributes that name it.
    entries: tuple[Entry, ...] = ()
    function: Function | None = None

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
    def directive(self) -> f.Custom:
        format = self.entries[0].format
        assert format is not None
        customs = (each for each in format.all_elements if isinstance(each, f.Custom))
        return next(each for each in customs if each.location == self.hook.location)

    @property
    def slots(self) -> list[Slot]:
        """All that a custom directive names."""
        return list(map(slot_of, self.directive.arguments))

    @property
    def given(self) -> list[Slot]:
        return [
            slot_of(x) for x in self.directive.arguments if isinstance(x, f.Reference)
        ]

    @property
    def filled(self) -> list[Slot]:
        return slots_in(self.directive)


def hook_uses(dialect: Dialect) -> list[HookUse]:
    owners: dict[str, tuple[Hook, list[Entry]]] = {}
    for entry in (*dialect.definitions, *dialect.ops, *dialect.borrowers):
        for hook in entry.hooks:
            if hook.home is dialect.namespace:
                owners.setdefault(hook.name, (hook, []))[1].append(entry)
    uses = [HookUse(hook, tuple(entries)) for hook, entries in owners.values()]
    if dialect.verify_attribute is not None:
        uses.append(HookUse(dialect.verify_attribute))
    return uses + [HookUse(each.hook, function=each) for each in dialect.functions]
