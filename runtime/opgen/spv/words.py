"""The physical layout of a module: its header, instructions and strings."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from opgen import ir
from opgen.ir.support.strings import shorten, to_bytes

Words = tuple[int, ...]

MAGIC = 0x07230203
HEADER_SIZE = 5
# An instruction holds its own length in 16 bits.
LONGEST = 0xFFFF
MASK = 0xFFFFFFFF


class Fault(Exception):
    """Something is wrong at the word `offset`."""

    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset, self.message = offset, message


def byte_order(data: bytes) -> str | None:
    """Return the byte order as `struct` spells it, or None if this is no module."""
    return next((o for o in "<>" if data[:4] == struct.pack(f"{o}I", MAGIC)), None)


def unpack(data: bytes) -> Words:
    """Return the words of a module, which include a whole header."""
    order, count = byte_order(data), len(data) // 4
    if not data:
        raise Fault(0, "the input is empty")
    if order is None:
        raise Fault(
            0, f"not SPIR-V: it starts with {data[:4]!r}, not the number {MAGIC:#010x}"
        )
    if len(data) % 4:
        raise Fault(count, f"cut short: {len(data)} bytes are not whole words")
    if count < HEADER_SIZE:
        raise Fault(count, f"cut short: the header takes {HEADER_SIZE} words")
    return struct.unpack(f"{order}{count}I", data)


def pack(words: Sequence[int]) -> bytes:
    return struct.pack(f"<{len(words)}I", *words)


def instruction(opcode: int, *operands: int) -> Words:
    if len(operands) >= LONGEST:
        raise too_long(len(operands) + 1)
    return (len(operands) + 1 << 16 | opcode, *operands)


def too_long(size: int) -> ir.Error:
    return ir.Error(f"needs an instruction of {size} words; the most is {LONGEST}")


def string_words(text: str) -> Words:
    if "\0" in text:
        raise ir.Error(f"SPIR-V cannot hold the zero byte in {shorten(repr(text))}")
    data = to_bytes(text)
    count = len(data) // 4 + 1
    return struct.unpack(f"<{count}I", data.ljust(4 * count, b"\0"))


def split_string(words: Words) -> tuple[str, Words]:
    """Return the string that `words` start with, and the words after it."""
    data, end, _ = pack(words).partition(b"\0")
    if not end:
        raise ir.Error("its string has no end")
    return data.decode("utf-8", "surrogateescape"), words[len(data) // 4 + 1 :]


def whole_string(words: Words) -> str:
    text, rest = split_string(words)
    if rest:
        raise ir.Error("has words left over after its string")
    return text
