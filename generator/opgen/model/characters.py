"""Which characters are written as they are. Every Python gives the same answer.

`repr` and `str.isprintable` follow the Unicode tables of the one that is running.
"""

from __future__ import annotations

import re

# Controls, spaces but the plain one, format marks, surrogates, and private use.
UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\xa0\xad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u1680"
    r"\u180e\u2000-\u200f\u2028-\u202f\u205f-\u206f\u3000\ud800-\uf8ff\ufdd0-\ufdef"
    r"\ufeff\ufff0-\ufffb\ufffe\uffff\U000110bd\U000110cd\U00013430-\U0001343f"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e00ff"
    r"\U000e01f0-\U0010ffff]"
)
_ESCAPE = re.compile(r"\\(?:\\|x(\w{2})|u(\w{4})|U(\w{8}))")


def is_printable(text: str) -> bool:
    return UNPRINTABLE.search(text) is None


def stable_repr(value: object) -> str:
    return _ESCAPE.sub(_unescaped, ascii(value))


def _unescaped(escape: re.Match[str]) -> str:
    if escape.lastindex is None:
        return escape[0]
    character = chr(int(escape[escape.lastindex], 16))
    return character if is_printable(character) else escape[0]
