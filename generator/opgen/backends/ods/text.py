"""Writes a spec's text and numbers so that C++ and TableGen read them as they are."""

from __future__ import annotations

import math
import re
import textwrap

from opgen.ir.support.strings import quote

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}


def td_string(text: str) -> str:
    return '"' + "".join(_ESCAPES.get(each, each) for each in _printable(text)) + '"'


def cpp_string(text: str) -> str:
    """`$` is hidden too, which mlir-tblgen would take for a placeholder."""

    def escaped(byte: int) -> str:
        is_plain = 32 <= byte < 127 and chr(byte) != "$"
        return _ESCAPES.get(chr(byte), chr(byte) if is_plain else f"\\{byte:03o}")

    body = "".join(map(escaped, text.encode(errors="surrogateescape")))
    # Two question marks may start a trigraph.
    return '"' + body.replace("??", "?\\077") + '"'


def mlir_string(text: str) -> str:
    return quote(text)


def summary(text: str) -> str:
    """As ODS wants it: one line, with no full stop."""
    return td_string(one_line(text).removesuffix("."))


def one_line(text: str) -> str:
    return " ".join(_printable(text).split())


def comment(text: str) -> str:
    """A backslash at its end would make the next line a part of it."""
    return one_line(text).rstrip("\\ ")


def block(text: str) -> str:
    """Return several lines as the value of a field."""
    if "}]" in text:
        return td_string(text)
    return "[{\n" + textwrap.indent(_printable(text).strip("\n"), "    ") + "\n  }]"


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]", " ", text)


def cpp_integer(value: int) -> str:
    if value == -(1 << 63):
        return "INT64_MIN"
    return f"{value}u" if value >= 1 << 63 else str(value)


def cpp_float(value: float) -> str:
    if math.isfinite(value):
        return repr(float(value))
    return "NAN" if math.isnan(value) else "HUGE_VAL" if value > 0 else "-HUGE_VAL"
