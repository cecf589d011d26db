"""The locals of one generated function."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from opgen.model.members import Member
from opgen.plan.behaviour.methods import MethodPlan
from opgen.plan.syntax.slots import Slot

from . import names
from .modules import Module

# A verifier lets an unknown size pass. A rewrite must be sure, so there it fails.
Role = Literal["check", "parse", "print", "rewrite"]


class Scope:
    """Hands out each name once. Templates call it `py`, and every filter is given it."""

    def __init__(
        self,
        module: Module,
        role: Role = "check",
        members: Iterable[Member] = (),
        taken: Iterable[str] = (),
    ) -> None:
        self.module, self.role = module, role
        self._locals: dict[str | Slot, str] = {}
        for member in members:
            self._locals[member.variable] = names.accessor(member)
        self._taken = {*self._locals.values(), *taken}

    def function(self, role: Role, members: Iterable[Member] = ()) -> Scope:
        """Return the scope of a function in this module. Members keep their names."""
        taken = self._rule_names() if role == "rewrite" else ()
        return Scope(self.module, role, members, taken)

    def method(self, plan: MethodPlan, members: Sequence[Member]) -> Scope:
        """Return the scope of an interface's method, whose arguments keep their names."""
        arguments = {n: names.local_name(n.partition("#")[0]) for n in plan.arguments}
        kept = [m for m in members if names.accessor(m) not in arguments.values()]
        taken = [*self._rule_names(), *arguments.values()]
        scope = Scope(self.module, "rewrite", kept, taken)
        scope._locals.update(arguments.items())
        if plan.interface.subject != "ops":
            scope._locals.setdefault("self", "self")
        return scope

    def _rule_names(self) -> list[str]:
        """Return what rules refer to beyond the globals, so that no local hides it."""
        files = self.module.dialect.files
        modules = [names.module_name(file.name) for file in files]
        common = ["min", "max", *map(names.global_name, modules)]
        if self.module.name == names.INTERFACES:
            return common
        own = files[modules.index(self.module.name)]
        return [
            *common,
            *(names.name_of(op.ref) for op in own.ops),
            *(names.name_of(fragment.ref) for fragment in own.fragments),
            *(names.name_of(table.ref) for table in own.tables),
            *(names.row_class(table.ref) for table in own.tables),
        ]

    def fresh(self, wish: str) -> str:
        home = self.module.dialect.namespace
        name = names.local_name(wish, self._taken, names.globals_of(home))
        self._taken.add(name)
        return name

    def local(self, name: str) -> str:
        """Return the local for a name of the plan."""
        if name not in self._locals:
            self._locals[name] = self.fresh(name.partition("#")[0])
        return self._locals[name]

    def slot(self, slot: Slot) -> str:
        holds = slot.holds
        if isinstance(holds, Member) and not slot.is_type:
            return names.accessor(holds)
        if slot not in self._locals:
            if isinstance(holds, Member):
                wish = f"{holds.name}_type" if holds.is_one else f"{holds.name}_types"
            else:
                wish = f"{holds.removesuffix('s')}_type_list" if slot.is_type else holds
            self._locals[slot] = self.fresh(wish)
        return self._locals[slot]
