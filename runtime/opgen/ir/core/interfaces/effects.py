"""What ops do to memory."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ..operation import Operation
from ..values import Value, as_op

EffectKind = Literal["read", "write", "allocate", "free"]


class Effect(NamedTuple):
    kind: EffectKind
    # None if it may be any memory.
    value: Value | None = None


class EffectInterface(Operation):
    """An op that lists its effects. `effects_of` answers for any op."""

    __slots__ = ()

    def memory_effects(self) -> tuple[Effect, ...]:
        """The op's own effects, without those of the ops inside it."""
        raise NotImplementedError


def effects_of(op: Operation) -> list[Effect] | None:
    """Return what running the op does to memory, or None if it may do anything."""
    effects: list[Effect] = []
    pending = [as_op(op)]
    while pending:
        each = pending.pop()
        if "pure" in each.traits:
            continue
        if isinstance(each, EffectInterface):
            effects += each.memory_effects()
        elif "recursive_effects" not in each.traits:
            return None
        if "recursive_effects" in each.traits:
            blocks = (block for region in each.regions for block in region.blocks)
            pending += reversed([inner for b in blocks for inner in b.operations])
    return effects


def is_removable(op: Operation) -> bool:
    """Whether nobody could tell that the op is gone, once its results are unused."""
    traits = op.traits
    if "terminator" in traits or "symbol" in traits:
        return False
    if "pure" in traits:
        return True
    effects = effects_of(op)
    return effects is not None and all(_is_unseen(each, op) for each in effects)


def _is_unseen(effect: Effect, op: Operation) -> bool:
    if effect.kind == "allocate" and effect.value is not None:
        source = effect.value.defining_op
        return source is not None and op.contains(source)
    return effect.kind == "read"
