"""Choices and loops. A region is a function from arrays to a list of arrays."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..storage import Array

Region = Callable[..., Sequence[Array]]


def branch(
    condition: Array, inputs: Sequence[Array], then: Region, otherwise: Region
) -> Sequence[Array]:
    return (then if condition.item() else otherwise)(*inputs)


def loop(state: Sequence[Array], condition: Region, body: Region) -> Sequence[Array]:
    while condition(*state)[0].item():
        state = body(*state)
    return state
