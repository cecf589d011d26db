"""An op's effects on memory, as traits and as marks on its operands and results."""

from __future__ import annotations

from dataclasses import dataclass, field

from opgen.model import expressions as e
from opgen.model.behaviour.interfaces import EFFECTS, Effect
from opgen.model.entries import Op
from opgen.model.members import Value

_RECORDS = {
    "read": "MemRead",
    "write": "MemWrite",
    "allocate": "MemAlloc",
    "free": "MemFree",
}


@dataclass
class Effects:
    traits: list[str] = field(default_factory=list)
    on_values: dict[Value, list[str]] = field(default_factory=dict)
    # ODS marks only whole members, so these are declared for any memory.
    widened: list[Effect] = field(default_factory=list)

    def marked(self, value: Value, constraint: str) -> str:
        if value not in self.on_values:
            return constraint
        listed = ", ".join(dict.fromkeys(self.on_values[value]))
        return f'{"Res" if value.is_result else "Arg"}<{constraint}, "", [{listed}]>'


def plan_effects(op: Op) -> Effects:
    found = Effects()
    # Where Python alone knows some effects, MLIR must take the op to do anything.
    is_hidden = any(x.interface is EFFECTS and x.answers for x in op.implementations)
    if "pure" in op.traits or is_hidden:
        return found
    anywhere = []
    for effect in op.effects or ():
        members = _members(op, effect)
        for member in members:
            found.on_values.setdefault(member, []).append(_RECORDS[effect.kind])
        if not members:
            anywhere.append(_RECORDS[effect.kind])
        if not members and effect.values is not None:
            found.widened.append(effect)
    if anywhere:
        found.traits.append(f"MemoryEffects<[{', '.join(dict.fromkeys(anywhere))}]>")
    if "recursive_effects" in op.traits:
        found.traits.append("RecursiveMemoryEffects")
    elif op.effects == ():
        found.traits.append("NoMemoryEffect")
    return found


def _members(op: Op, effect: Effect) -> list[Value]:
    """Return what the effect is on, or nothing unless that is all of some members."""
    values = {value.variable: value for value in (*op.operands, *op.results)}
    found = []
    for item in effect.values.items if isinstance(effect.values, e.Items) else ():
        named = item.items if isinstance(item, e.Spread) else item
        if not isinstance(named, e.Name) or named.name not in values:
            return []
        found.append(values[named.name])
    return found
