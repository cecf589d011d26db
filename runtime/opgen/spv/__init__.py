"""SPIR-V binary modules that hold graphs: reading, writing and completing them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opgen.ir.support.exports import exports as _exports

__all__ = ["deserialize", "make_module", "serialize"]

if TYPE_CHECKING:
    from .interface import make_module
    from .reading.reader import deserialize
    from .writing.writer import serialize
else:
    # A program that only reads must not pay for importing the writer.
    __getattr__ = _exports(
        __name__,
        {
            "reading.reader": ["deserialize"],
            "interface": ["make_module"],
            "writing.writer": ["serialize"],
        },
    )

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
