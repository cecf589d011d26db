"""MLIR's string literals and identifiers.

MLIR strings are bytes. Those that are not UTF-8 are held as lone surrogates, the way
Python holds file names, so every byte survives.
"""

from __future__ import annotations

import re

_is_plain = re.compile(r"[ !#-\[\]-~]*").fullmatch
is_identifier = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*").fullmatch
_ESCAPE = re.compile(rb'\\(["\\nt]|[0-9A-Fa-f]{2}|)')
_SHORT = {b'"': b'"', b"\\": b"\\", b"n": b"\n", b"t": b"\t"}
_SPELLING = [chr(b) if 32 <= b < 127 and b != 34 else f"\\{b:02X}" for b in range(256)]
_SPELLING[92] = "\\\\"


def to_bytes(text: str) -> bytes:
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return text.encode("utf-8", "surrogatepass")


def quote(text: str) -> str:
    """Return `text` as a string literal."""
    if _is_plain(text):
        return f'"{text}"'
    return f'"{"".join([_SPELLING[byte] for byte in to_bytes(text)])}"'


def keyword_or_string(text: str) -> str:
    """Return `text` bare if MLIR reads it as one word, and quoted otherwise."""
    return text if is_identifier(text) else quote(text)


def unescape(body: str) -> str:
    """Decode what stands between the quotes; raise ValueError on a bad escape."""
    if "\\" not in body:
        return body

    def replace(match: re.Match[bytes]) -> bytes:
        if not match[1]:
            raise ValueError("unknown escape")
        return _SHORT.get(match[1]) or bytes([int(match[1], 16)])

    return _ESCAPE.sub(replace, to_bytes(body)).decode("utf-8", "surrogateescape")


def shorten(thing: object, most: int = 160) -> str:
    """Return the text of `thing`, cut to a length that suits an error message."""
    text = str(thing)
    return text if len(text) <= most else text[: most - 3] + "..."
