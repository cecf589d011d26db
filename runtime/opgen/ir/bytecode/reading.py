"""From bytecode to verified IR."""

from __future__ import annotations

from ..builtin.locations import FileLocation
from ..core.operation import Operation
from ..support import collector
from ..support.errors import Error
from ..support.spelling import spelled_by
from ..text.parsing.reading import top_op
from ..verify import verifier
from .cursor import Fault
from .decoding import Decoding
from .entries import Entries
from .locations import read_positions
from .operations import OpReader
from .sections import File, Section


def read_bytecode(
    data: bytes,
    filename: str,
    *,
    verify: bool,
    allow_unregistered: bool,
    implicit_module: bool,
) -> Operation:
    whole = FileLocation(filename, 0, 0)
    with collector.paused:
        try:
            # A default may be made in the middle of printing.
            with spelled_by(None):
                top, in_order = _read(data, whole, allow_unregistered, implicit_module)
        except Fault as fault:
            raise Error(f"byte {fault.offset}: {fault.message}", whole) from None
        if verify:
            try:
                verifier.verify(top, in_order=in_order)
            except Error as error:
                _point_into_file(error, whole)
                raise
    return top


def _read(
    data: bytes, whole: FileLocation, allow_unregistered: bool, implicit_module: bool
) -> tuple[Operation, bool]:
    file = File(data)
    start = file.section(Section.OP).at
    entries = Entries(
        file,
        attribute=Decoding("attribute", allow_unregistered).decode,
        type=Decoding("type", allow_unregistered).decode,
    )
    reader = OpReader(entries, allow_unregistered)
    try:
        read_positions(entries)
        block = reader.read()
    except RecursionError:
        raise Fault(
            "nested too deeply for what is left of Python's stack", start
        ) from None
    try:
        return top_op(block, whole, implicit_module), reader.in_order
    except Error as error:
        raise Fault(error.message, start) from None


def _point_into_file(error: Error, whole: FileLocation) -> None:
    """An op's location names the file that it was made from, if any."""
    op = error.__dict__.get("_op")
    offset = 0 if op is None else op._offset
    if error.location.file:
        error.add_note(f"{whole.file}: note: the op is at byte {offset}")
    else:
        error.message, error.location = f"byte {offset}: {error.message}", whole
