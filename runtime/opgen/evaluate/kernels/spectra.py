"""Fourier transforms over the last two axes. Each gives the real and imaginary parts."""

from __future__ import annotations

import numpy as np

from ..storage import Array


def _parts(spectrum: Array, like: Array) -> tuple[Array, Array]:
    return spectrum.real.astype(like.dtype), spectrum.imag.astype(like.dtype)


def fft(real: Array, imaginary: Array, is_inverse: bool) -> tuple[Array, Array]:
    """Neither direction scales."""
    signal = real.astype(np.complex128)
    signal.imag = imaginary
    if is_inverse:
        return _parts(np.fft.ifft2(signal, norm="forward"), real)
    return _parts(np.fft.fft2(signal), real)


def real_fft(real: Array) -> tuple[Array, Array]:
    return _parts(np.fft.rfft2(real.astype(np.float64)), real)
