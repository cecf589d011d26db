"""The windows that convolutions and pools slide over an image. Channels come last."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..storage import Array


def padded(image: Array, pad: Sequence[int], value: float = 0) -> Array:
    """`pad` has a pair for each axis between the batch and the channels."""
    if not any(pad):
        return image
    pairs = list(zip(pad[0::2], pad[1::2], image.shape[1:-1], strict=True))
    sizes = [before + size + after for before, after, size in pairs]
    found = np.full((len(image), *sizes, image.shape[-1]), value, image.dtype)
    found[:, *(slice(before, before + size) for before, _, size in pairs)] = image
    return found


def windows(
    image: Array,
    kernel: Sequence[int],
    stride: Sequence[int],
    dilation: Sequence[int] = (1, 1),
) -> Array:
    """Return a view by batch, place in the output, place in the kernel, and channel."""
    spans = [(size - 1) * gap + 1 for size, gap in zip(kernel, dilation, strict=True)]
    axes = tuple(range(1, len(kernel) + 1))
    view = np.moveaxis(sliding_window_view(image, spans, axes), len(kernel) + 1, -1)
    return view[:, *(slice(None, None, step) for step in (*stride, *dilation))]
