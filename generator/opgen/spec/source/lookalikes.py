"""Spots a type variable whose name was meant as a type, such as ODS's `F32`.

Any unknown name in a pattern is a variable, so such an op would accept every type.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from opgen.ir.support.floats import FORMATS
from opgen.model.vocabulary import CLASSES, SETS, is_scalar_type

_SHORTEST_TYPO = 5
_LONGEST_NAME = 64
# What ODS and programming languages call a type, in lower case, and how a spec says it.
_SPELLINGS = {
    **{name.lower(): name for name in (*FORMATS, *CLASSES, *SETS)},
    "any": "_",
    "anycomplex": "complex",
    "anymemref": "memref",
    "anyshaped": "shaped",
    "anysignedinteger": "SignedInteger",
    "anysignlessinteger": "SignlessInteger",
    "anytensor": "tensor",
    "anytuple": "tuple",
    "anyunsignedinteger": "UnsignedInteger",
    "anyvector": "vector",
    "bool": "i1",
    "boolean": "i1",
    "double": "f64",
    "float": "AnyFloat",
    "floattype": "AnyFloat",
    "functiontype": "function",
    "half": "f16",
    "indextype": "index",
    "int": "AnyInteger",
    "integer": "AnyInteger",
    "integertype": "AnyInteger",
    "nonetype": "none",
}
_SIZED = {"int": "i", "uint": "ui", "u": "ui", "float": "f", "fp": "f", "bfloat": "bf"}
_sized_name = re.compile(rf"({'|'.join(_SIZED)})(8|16|32|64)(?:_t)?").fullmatch
_is_constraint_name = re.compile(
    r"""Any[A-Z0-9].*
    | .+(Like|OrIndex)
    | (S?I|UI|B?F|Index|Complex|Ranked|Unranked|Static|Strided|Scalable|Fixed)
      ([0-9]+|Shape|Length)?(Tensor|MemRef|Vector).*
    | [A-Z][A-Za-z0-9]+_[A-Z][a-z][A-Za-z0-9]*
    | b?f[0-9]{2,}""",
    re.VERBOSE,
).fullmatch


def _shortenings(name: str) -> Iterator[str]:
    """Two names are one slip of the fingers apart if they have one of these in common."""
    yield name
    if len(name) <= _LONGEST_NAME:
        for index in range(len(name)):
            yield name[:index] + name[index + 1 :]


class Lookalikes:
    """`own` are the names of a dialect's types and sets, `others` its other names."""

    def __init__(self, own: Iterable[str], others: Iterable[str]) -> None:
        types = [*CLASSES, *SETS, "index", *own]
        self._spellings = _SPELLINGS | {name.lower(): name for name in types}
        self._near = {
            short: name
            for name in types
            if len(name) >= _SHORTEST_TYPO
            for short in _shortenings(name.lower())
        }
        self._others = set(others)

    def advice(self, name: str) -> str | None:
        """Return what to write instead, or None if `name` reads as a variable."""
        if spelling := self._spelling(name.lower()):
            return f"write '{spelling}' for the type, or rename the variable"
        if name in self._others:
            return "the attribute of that name is not a type; rename the variable"
        if _is_constraint_name(name):
            return "define it under 'sets', or rename the variable"
        return None

    def _spelling(self, name: str) -> str | None:
        if is_scalar_type(name):
            return name
        if sized := _sized_name(name):
            return _SIZED[sized[1]] + sized[2]
        if name in self._spellings:
            return self._spellings[name]
        if len(name) < _SHORTEST_TYPO:
            return None
        return next(filter(None, map(self._near.get, _shortenings(name))), None)
