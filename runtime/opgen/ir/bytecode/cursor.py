"""Numbers and runs of bytes, read from a stretch of the file without copying it."""

from __future__ import annotations

from ..support.errors import Error

_PADDING = 0xCB


class Fault(Error):
    """An error at an offset in the file."""

    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


def placed(error: Error, offset: int, subject: str = "") -> Error:
    """Give `offset` to an error that has none yet, as from a constructor or a hook."""
    if isinstance(error, Fault):
        offset = error.offset
    return Fault(f"{subject}: {error.message}" if subject else error.message, offset)


class Cursor:
    """`at` and `end` are offsets into the whole file, `data`."""

    __slots__ = ("at", "data", "end", "name")

    def __init__(self, data: bytes, at: int, end: int, name: str) -> None:
        self.data, self.at, self.end = data, at, end
        # What errors call this stretch.
        self.name = name

    def error(self, message: str) -> Error:
        return Fault(message, self.at)

    def _cut_short(self) -> Error:
        return self.error(f"{self.name} ends too soon")

    def byte(self) -> int:
        at = self.at
        if at >= self.end:
            raise self._cut_short()
        self.at = at + 1
        return self.data[at]

    def unsigned(self) -> int:
        """The first byte has a low zero bit for each byte that follows it."""
        at, data = self.at, self.data
        if at >= self.end:
            raise self._cut_short()
        first = data[at]
        if first & 1:
            self.at = at + 1
            return first >> 1
        if first & 2 and at + 2 <= self.end:
            self.at = at + 2
            return first >> 2 | data[at + 1] << 6
        if first & 7 == 4 and at + 3 <= self.end:
            self.at = at + 3
            return first >> 3 | data[at + 1] << 5 | data[at + 2] << 13
        size = (first & -first).bit_length() or 9
        self.skip(size)
        return int.from_bytes(data[at : at + size], "little") >> min(size, 8)

    def numbers(self, count: int) -> list[int]:
        """Read `count` unsigned numbers, which are mostly short."""
        data, at, end = self.data, self.at, self.end
        found = []
        for _ in range(count):
            if at < end and (first := data[at]) & 1:
                found.append(first >> 1)
                at += 1
            else:
                self.at = at
                found.append(self.unsigned())
                at = self.at
        self.at = at
        return found

    def signed(self) -> int:
        number = self.unsigned()
        return ~(number >> 1) if number & 1 else number >> 1

    def flagged(self) -> tuple[int, bool]:
        """Read a number that has a flag in its lowest bit."""
        number = self.unsigned()
        return number >> 1, bool(number & 1)

    def count(self) -> int:
        """Read how many items follow. Each takes a byte at least, which bounds the work."""
        at, count = self.at, self.unsigned()
        if count > self.end - self.at:
            raise Fault(f"{count} items cannot fit in the rest of {self.name}", at)
        return count

    def skip(self, size: int) -> int:
        """Step over `size` bytes, and return where they start."""
        at = self.at
        if size > self.end - at:
            raise self._cut_short()
        self.at = at + size
        return at

    def blob(self) -> bytes:
        start = self.skip(self.unsigned())
        return self.data[start : self.at]

    def part(self, size: int, name: str) -> Cursor:
        start = self.skip(size)
        return Cursor(self.data, start, self.at, name)

    def align(self, alignment: int) -> None:
        if alignment.bit_count() != 1 or alignment >> 32:
            raise self.error(f"the alignment {alignment} is not a 32-bit power of two")
        start = self.skip(-self.at % alignment)
        if self.data.count(_PADDING, start, self.at) != self.at - start:
            raise Fault("expected padding", start)

    def missing(self, noun: str, index: int, count: int) -> Error:
        return self.error(f"there is no {noun} {index} among {count}")

    def index(self, noun: str, count: int) -> int:
        """Read a place in a table of `count` items."""
        index = self.unsigned()
        if index >= count:
            raise self.missing(noun, index, count)
        return index

    def finish(self) -> None:
        if self.at != self.end:
            raise self.error(f"expected the end of {self.name}")
