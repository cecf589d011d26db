"""Typed stubs for the hooks that a dialect's specs name."""

from __future__ import annotations

import keyword
from collections.abc import Iterable
from dataclasses import dataclass

from opgen.model.dialects import Dialect
from opgen.model.entries import Field
from opgen.model.members import Member
from opgen.model.references import BuiltinClass, TypeClass
from opgen.plan.hooks import HookUse, hook_uses
from opgen.plan.syntax.slots import Slot

from ..interface import Target
from . import names
from .filters import environment
from .modules import Module
from .scopes import Scope

_MOST_OWNERS = 3
_BASES = {"op": "ir.Operation", "type": "ir.Type", "attribute": "ir.Attribute"}
_FIELD_HINTS = {
    "Unsigned": "int",
    "Signed": "int",
    "Bool": "bool",
    "F32": "float",
    "F64": "float",
    "Str": "str",
    "Type": "ir.Type",
    "Attribute": "ir.Attribute",
    "Optional[Attribute]": "ir.Attribute | None",
    "Optional[Unsigned]": "int | None",
    "Optional[Signed]": "int | None",
    "Unit": "ir.UnitAttr | None",
    "Shape": "list[int | None]",
}


@dataclass(frozen=True, slots=True)
class Stub:
    source: str
    # What only its annotations need: each name, with the module that has it.
    typing_imports: dict[str, str]


@dataclass(frozen=True, slots=True)
class Stubs:
    """`header` starts a new hooks module. Stubs need its imports: `annotations`, `ir`."""

    header: str
    functions: dict[str, Stub]


class _HooksModule(Module):
    """Names every class by its package, as a module outside that package must."""

    def ref(self, ref: TypeClass) -> str:
        if isinstance(ref, BuiltinClass):
            return super().ref(ref)
        if keyword.iskeyword(ref.home.package):
            return self.library("Any")
        root = "opgen.dialects" if ref.home.is_bundled else self.target.package
        module = "" if ref.section == "interfaces" else names.module_of(ref)
        path = ".".join(filter(None, [root, ref.home.package, module]))
        self.standard.setdefault(path, set()).add(names.name_of(ref))
        return names.name_of(ref)


class _StubScope(Scope):
    def __init__(self, module: Module, use: HookUse) -> None:
        super().__init__(module)
        self._use = use
        self._parameters: dict[Slot, str] = {}
        self.base = _BASES[use.noun]

    def owner(self) -> str:
        """Return the classes that use the hook, unless they are too many to list."""
        if attached := self._use.attached_to:
            return " | ".join(dict.fromkeys(map(self.module.ref, attached)))
        refs = list(dict.fromkeys(entry.ref for entry in self._use.entries))
        is_few = len(set(map(names.name_of, refs))) == len(refs) <= _MOST_OWNERS
        if is_few and all(self.module.is_own(ref.home) for ref in refs):
            return " | ".join(map(self.module.ref, refs))
        return self.base

    def common(self, hints: Iterable[str]) -> str:
        """Return the type of what several directives have in one place."""
        first, *others = dict.fromkeys(hints)
        return self.module.library("Any") if others else first

    def field(self, field: Field) -> str:
        """Return the parameter that takes a field of bytecode, with its annotation."""
        item = field.storage.removeprefix("List[").removesuffix("]")
        hint = _FIELD_HINTS.get(field.storage) or f"list[{_FIELD_HINTS[item]}]"
        others = [each.name for each in self._use.fields if each is not field]
        return f"{names.local_name(field.name, ['cls'], others)}: {hint}"

    def parameter(self, slot: Slot) -> str:
        if slot not in self._parameters:
            wish = slot.holds.name if isinstance(slot.holds, Member) else slot.holds
            wish = f"{wish}_type" if slot.is_type else wish
            self._parameters[slot] = names.local_name(
                wish, ["op"], self._parameters.values()
            )
        return self._parameters[slot]


def stubs(dialect: Dialect, target: Target) -> Stubs:
    templates = environment(target.cache)
    functions = {}
    for use in hook_uses(dialect):
        module = _HooksModule(dialect, "", target)
        source = templates.get_template("python/stub.py.j2").render(
            py=_StubScope(module, use), use=use
        )
        imports = {
            name: path for path, each in module.standard.items() for name in each
        }
        functions[use.name] = Stub(source, imports)
    header = templates.get_template("python/hooks.py.j2").render(dialect=dialect)
    return Stubs(header, functions)
