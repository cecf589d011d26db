"""Binary floating-point formats: bit patterns to and from numbers and MLIR's text."""

from __future__ import annotations

import math
import struct
from functools import lru_cache
from typing import Literal

# Which bit patterns are not numbers: IEEE's top exponent, all ones, minus zero or none.
Specials = Literal["ieee", "ones", "minus zero", "none"]

NEAREST = "to_nearest_even"
ROUNDING_MODES = (NEAREST, "to_nearest_away", "toward_zero", "downward", "upward")


def rounded_ratio(negative: bool, top: int, bottom: int, mode: str) -> int:
    """Return the magnitude of a whole number near top / bottom, which has this sign."""
    whole, rest = divmod(top, bottom)
    if mode == NEAREST:
        is_up = 2 * rest > bottom or 2 * rest == bottom and whole % 2 == 1
    elif mode == "to_nearest_away":
        is_up = 2 * rest >= bottom
    else:
        is_up = rest > 0 and not _is_inward(negative, mode)
    return whole + 1 if is_up else whole


def _is_inward(negative: bool, mode: str) -> bool:
    """Whether a mode never rounds a number of this sign away from zero."""
    return mode in ("toward_zero", "upward" if negative else "downward")


class Format:
    """One encoding. All arithmetic is on integers, so no bit is lost to a double."""

    def __init__(
        self,
        exponent: int,
        fraction: int,
        specials: Specials = "ieee",
        bias: int | None = None,
        explicit_one: bool = False,
        is_signed: bool = True,
    ) -> None:
        self.fraction, self.specials = fraction, specials
        self.bias = (1 << exponent - 1) - 1 if bias is None else bias
        self.explicit_one, self.is_signed = explicit_one, is_signed
        # A format without a fraction holds scale factors, and has no zero.
        self.is_scale = not fraction
        self.width = exponent + fraction + explicit_one + is_signed
        self._top = (1 << exponent) - 1
        self._sign = is_signed << self.width - 1
        self._stored = fraction + explicit_one
        # Real input repeats its literals, and printing reads each one back.
        self.from_decimal = lru_cache(maxsize=1024)(self._from_decimal)

    def _fields(self, bits: int) -> tuple[int, int]:
        return bits >> self._stored & self._top, bits & (1 << self.fraction) - 1

    def _join(self, exponent: int, fraction: int) -> int:
        one = (self.explicit_one and exponent > 0) << self.fraction
        return exponent << self._stored | one | fraction

    def _is_special(self, bits: int) -> bool:
        exponent, fraction = self._fields(bits)
        if self.specials == "ieee":
            return exponent == self._top
        if self.specials == "ones":
            return exponent == self._top and fraction == (1 << self.fraction) - 1
        return self.specials == "minus zero" and bits == self._sign

    def _magnitude(self, bits: int) -> tuple[int, int]:
        """Return (m, e) for a finite value of m * 2**e."""
        exponent, fraction = self._fields(bits)
        if exponent or self.is_scale:
            return fraction | 1 << self.fraction, exponent - self.bias - self.fraction
        return fraction, 1 - self.bias - self.fraction

    def _beyond(self, negative: bool, nan: bool) -> int:
        """The pattern for a NaN, or for a magnitude too large to hold."""
        if self.specials == "minus zero":
            return self._sign
        if self.specials == "ieee":
            fraction = nan << self.fraction - 1
        else:
            fraction = (1 << self.fraction) - 1
        return self._join(self._top, fraction) | self._sign * negative

    def _largest(self, negative: bool) -> int:
        ones = (1 << self.fraction) - 1
        if self.specials == "ieee":
            bits = self._join(self._top - 1, ones)
        elif self.specials == "ones":
            bits = self._join(self._top, ones) - 1
        else:
            bits = self._join(self._top, ones)
        return bits | self._sign * negative

    def _round(self, negative: bool, top: int, bottom: int, mode: str = NEAREST) -> int:
        """Round the ratio top / bottom to a pattern."""
        least = (not self.is_scale) - self.bias
        power = top.bit_length() - bottom.bit_length()
        power -= top << max(-power, 0) < bottom << max(power, 0)
        power = max(power, least) if top else least
        shift = self.fraction - power
        bottom <<= max(-shift, 0)
        whole = rounded_ratio(negative, top << max(shift, 0), bottom, mode)
        if whole >> self.fraction + 1:
            whole, power = whole >> 1, power + 1
        exponent = power + self.bias if whole >> self.fraction else 0
        bits = self._join(exponent, whole & (1 << self.fraction) - 1)
        if exponent > self._top or self._is_special(bits):
            if _is_inward(negative, mode):
                return self._largest(negative)
            return self._beyond(negative, nan=False)
        if not bits and self.specials == "minus zero":
            return 0
        return bits | self._sign * negative

    def from_float(self, value: float) -> int:
        if isinstance(value, int):
            return self._round(value < 0, abs(value), 1)
        negative = math.copysign(1, value) < 0
        if not math.isfinite(value):
            return self._beyond(negative, nan=math.isnan(value))
        return self._round(negative, *abs(value).as_integer_ratio())

    def _from_decimal(self, text: str) -> int:
        """Round a decimal literal once, straight to this format."""
        mantissa, _, exponent = text.lstrip("-").lower().partition("e")
        whole, _, decimals = mantissa.partition(".")
        digits = int(whole + decimals)
        # Past this, every format has overflowed or reached zero.
        power = max(-8000, min(8000, int(exponent or 0) - len(decimals)))
        top, bottom = digits * 10 ** max(power, 0), 10 ** max(-power, 0)
        return self._round(text.startswith("-"), top, bottom)

    def to_float(self, bits: int) -> float:
        sign = -1.0 if bits & self._sign else 1.0
        if self._is_special(bits):
            infinite = self.specials == "ieee" and not self._fields(bits)[1]
            return math.copysign(math.inf if infinite else math.nan, sign)
        try:
            return sign * math.ldexp(*self._magnitude(bits))
        except OverflowError:
            return sign * math.inf

    def to_text(self, bits: int) -> str:
        return _to_text(self, bits)


class _Single(Format):
    """f32, whose usual numbers the processor converts."""

    def __init__(self) -> None:
        super().__init__(8, 23)

    def _from_decimal(self, text: str) -> int:
        double = float(text)
        # Rounding twice goes wrong only where the first lands on a tie of the second.
        is_tie = math.frexp(double)[0] * (1 << 24) % 1 == 0.5
        if is_tie or not 1e-37 < abs(double) < 1e38:
            return super()._from_decimal(text)
        return int.from_bytes(struct.pack("<f", double), "little")


def _digits(mantissa: int, power: int, precision: int) -> tuple[str, int]:
    """Return (digits, e) for digits * 10**e, as LLVM shortens them.

    It first cuts the number to about the right length and only then rounds, so the
    last digit is sometimes one below the nearest.
    """
    zeros = (mantissa & -mantissa).bit_length() - 1
    mantissa, power = mantissa >> zeros, power + zeros
    number, exponent = (mantissa << power, 0) if power >= 0 else (mantissa, power)
    number *= 5**-exponent
    spare = max(0, number.bit_length() - (precision * 196 + 58) // 59) * 59 // 196
    number, exponent = number // 10**spare, exponent + spare
    extra = len(str(number)) - precision
    if extra > 0:
        number, exponent = (number // 10 ** (extra - 1) + 5) // 10, exponent + extra
    text = str(number)
    digits = text.rstrip("0")
    return digits, exponent + len(text) - len(digits)


@lru_cache(maxsize=1 << 14)
def _to_text(format: Format, bits: int) -> str:
    """Six digits if they read back exactly, else all that are needed, else the bits."""
    pattern = f"0x{bits:X}"
    if format._is_special(bits):
        return pattern
    sign = "-" if bits & format._sign else ""
    mantissa, power = format._magnitude(bits)
    digits, exponent = _digits(mantissa, power, 6) if mantissa else ("0", 0)
    short = f"{sign}{digits[0]}.{digits[1:]:0<6}e{exponent + len(digits) - 1:+03}"
    if format.from_decimal(short) == bits:
        return short
    if not mantissa:
        return pattern
    precision = 2 + (format.fraction + 1) * 59 // 196
    digits, exponent = _digits(mantissa, power, precision)
    point = exponent + len(digits)
    if exponent > 3 or exponent >= 0 and point > precision or point < -2:
        full = f"{sign}{digits[0]}.{digits[1:] or 0}E{point - 1:+}"
    elif exponent >= 0:
        return pattern
    elif point > 0:
        full = f"{sign}{digits[:point]}.{digits[point:]}"
    else:
        full = f"{sign}0.{'0' * -point}{digits}"
    return full if format.from_decimal(full) == bits else pattern


FORMATS = {
    "f16": Format(5, 10),
    "bf16": Format(8, 7),
    "tf32": Format(8, 10),
    "f32": _Single(),
    "f64": Format(11, 52),
    "f80": Format(15, 63, explicit_one=True),
    "f128": Format(15, 112),
    "f8E5M2": Format(5, 2),
    "f8E4M3": Format(4, 3),
    "f8E3M4": Format(3, 4),
    "f8E4M3FN": Format(4, 3, "ones"),
    "f8E5M2FNUZ": Format(5, 2, "minus zero", bias=16),
    "f8E4M3FNUZ": Format(4, 3, "minus zero", bias=8),
    "f8E4M3B11FNUZ": Format(4, 3, "minus zero", bias=11),
    "f8E8M0FNU": Format(8, 0, "ones", is_signed=False),
    "f8E5M3FNU": Format(5, 3, "ones", is_signed=False),
    "f6E2M3FN": Format(2, 3, "none"),
    "f6E3M2FN": Format(3, 2, "none"),
    "f4E2M1FN": Format(2, 1, "none"),
}
