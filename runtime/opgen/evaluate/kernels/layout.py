"""Functions that move elements and change none."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from opgen import ir

from ..storage import Array, extremes
from .checks import is_checking


def concat(inputs: Sequence[Array], axis: int) -> Array:
    return np.concatenate(inputs, axis)


def pad(input: Array, padding: Array, value: Array) -> Array:
    if not input.ndim:
        return input
    return np.pad(input, padding.reshape(-1, 2), constant_values=value.item())


def reshape(input: Array, shape: Array) -> Array:
    return input.reshape(shape.tolist())


def reverse(input: Array, axis: int) -> Array:
    return np.flip(input, axis)


def slice_of(input: Array, start: Array, size: Array) -> Array:
    """A size of -1 takes all the rest."""
    places = []
    for at, count, whole in zip(
        start.tolist(), size.tolist(), input.shape, strict=True
    ):
        if at < 0 or at + max(count, 0) > whole:
            raise ir.Error(f"{count} elements from {at} on do not lie within {whole}")
        places.append(slice(at, None if count < 0 else at + count))
    return input[tuple(places)]


def tile(input: Array, multiples: Array) -> Array:
    return np.tile(input, multiples.tolist())


def transpose(input: Array, order: Sequence[int]) -> Array:
    return input.transpose(order)


def _rows(values: Array, indices: Array) -> tuple[Array, Array]:
    low, high = extremes(indices)
    if low < 0 or high >= values.shape[1]:
        wrong = low if low < 0 else high
        raise ir.NoAnswer(f"the index {wrong} is not one of {values.shape[1]} rows")
    return np.arange(len(values))[:, None], indices


def gather(values: Array, indices: Array) -> Array:
    return values[_rows(values, indices)]


def gather_runs(values: Array, indices: Array, count: Array) -> Array:
    """Each index is the first of `count` rows."""
    runs = indices[..., None] + np.arange(count.item())
    return gather(values, runs.reshape(len(indices), -1))


def scatter(values: Array, indices: Array, input: Array) -> Array:
    """Of two rows for one index, the later wins."""
    if is_checking():
        ordered = np.sort(indices)
        if (twice := ordered[:, 1:][ordered[:, 1:] == ordered[:, :-1]]).size:
            raise ir.NoAnswer(f"the index {twice[0]} is written twice")
    found = values.copy()
    found[_rows(values, indices)] = input
    return found


def size_along(input: Array, axis: int) -> Array:
    return np.array([input.shape[axis]], np.int64)


def member(composite: Any, indices: Sequence[int]) -> Any:
    for index in indices:
        composite = composite[index]
    return composite
