"""Carries over what an op does to memory."""

from __future__ import annotations

from collections.abc import Iterator

from .constraints import cpp
from .records import Record
from .signature import Signature, Value


def effects_key(op: Record, own: list[Record], signature: Signature) -> list[str]:
    """Return the op's `effects`. `own` are those that its traits list."""
    texts = []
    for effect, value in [*((each, None) for each in own), *on_members(op, signature)]:
        if effect.is_a("MemoryEffect"):
            kind = cpp.normalized(effect.text("effect")).rpartition("::")[2].lower()
            # A spec cannot name an attribute or groups of values here.
            is_named = value is not None and not value.sizes
            texts.append(f"{kind}({value.variable})" if value and is_named else kind)
    return list(dict.fromkeys(texts))


def on_members(
    op: Record, signature: Signature
) -> Iterator[tuple[Record, Value | None]]:
    """Yield the effects in `Arg<..., [MemRead]>` and `Res<..., [MemAlloc]>`."""
    values = iter((*signature.operands, *signature.results))
    for field in ("arguments", "results"):
        for (_, member), (_, constraint) in zip(
            op.arguments(field), op.members(field), strict=True
        ):
            is_value = field == "results" or constraint.is_a("TypeConstraint")
            value = next(values) if is_value else None
            for each in member.each("decorators") if isinstance(member, Record) else ():
                if each.is_a("SideEffect"):
                    yield each, value
