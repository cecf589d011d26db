"""The bytes that `dense_resource` attributes refer to."""

from __future__ import annotations

from ..support.spelling import Blobs
from ..support.strings import shorten
from .cursor import Cursor, Fault
from .sections import File, Section

_BLOB = 0


def read_resources(file: File, blobs: Blobs) -> list[str]:
    """Fill `blobs`, and return the names in the order that attributes count them."""
    if not file.sections.keys() & {Section.RESOURCE, Section.RESOURCE_OFFSET}:
        return []
    c, contents = file.section(Section.RESOURCE_OFFSET), file.section(Section.RESOURCE)
    if c.unsigned():
        raise _unsupported(c, file.string(c))
    names: dict[str, None] = {}
    while c.at < c.end:
        if (dialect := file.dialect(c)) != "builtin":
            raise _unsupported(c, dialect)
        for _ in range(c.count()):
            start, name = c.at, file.string(c)
            entry = contents.part(c.unsigned(), "the resource")
            if c.byte() != _BLOB:
                raise Fault(f"the resource '{shorten(name)}' is not a blob", start)
            if name in names:
                raise Fault(f"the resource '{shorten(name)}' is given twice", start)
            names[name] = None
            # An empty entry only declares the name.
            if entry.at < entry.end:
                blobs.data[name] = _blob(entry)
    return list(names)


def _unsupported(c: Cursor, owner: str) -> Exception:
    return c.error(
        f"only builtin's resources are supported, not those of '{shorten(owner)}'"
    )


def _blob(c: Cursor) -> bytes:
    """Return the bytes behind their alignment, as text has them, in a single copy."""
    alignment, size = c.unsigned(), c.unsigned()
    c.align(alignment)
    start = c.skip(size)
    c.finish()
    return alignment.to_bytes(4, "little") + memoryview(c.data)[start : c.at]
