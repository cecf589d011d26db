"""Drops what nothing reads, so that planners can bind every name without a thought."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .steps import Block, Loop, Step, Target, walk


def pruned(steps: Sequence[Step], live: set[str] | None = None) -> tuple[Step, ...]:
    """`live` are the names that are read afterwards. It gains those that `steps` read."""
    live = set() if live is None else live
    kept = []
    for step in reversed(steps):
        if isinstance(step, Block):
            step = _pruned_block(step, live)
        targets = [part.name for part in step.parts() if isinstance(part, Target)]
        if not step.has_effect and (
            isinstance(step, Block) or live.isdisjoint(targets)
        ):
            continue
        if not live.issuperset(targets):
            fields = {name: _discarded(held, live) for name, held in vars(step).items()}
            step = replace(step, **fields)
        live.update(step.reads())
        kept.append(step)
    return tuple(reversed(kept))


def _pruned_block(block: Block, live: set[str]) -> Block:
    if isinstance(block, Loop):
        for step in walk(block.body):
            assigned = {part.name for part in step.parts() if isinstance(part, Target)}
            live.update(assigned.intersection(step.reads()))
    otherwise = pruned(block.otherwise, live)
    return replace(block, body=pruned(block.body, live), otherwise=otherwise)


def _discarded(held: Any, live: set[str]) -> Any:
    if isinstance(held, tuple):
        return tuple(_discarded(each, live) for each in held)
    return None if isinstance(held, Target) and held.name not in live else held
