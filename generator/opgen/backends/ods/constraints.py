"""Turns type patterns into ODS constraints. The verifier checks what these leave open."""

from __future__ import annotations

import re
from typing import assert_never

from opgen.model import patterns as p
from opgen.model.patterns import Pattern
from opgen.model.references import BuiltinClass, Namespace, Ref, TypeClass

from . import names
from .text import td_string

ANY = "AnyType"
_CLASSES = {
    BuiltinClass.INTEGER: "AnyInteger",
    BuiltinClass.FLOAT: "AnyFloat",
    BuiltinClass.TENSOR: "AnyTensor",
    BuiltinClass.VECTOR: "AnyVectorOfAnyRank",
    BuiltinClass.MEMREF: "AnyRankedOrUnrankedMemRef",
    BuiltinClass.SHAPED: "AnyShaped",
    BuiltinClass.COMPLEX: "AnyComplex",
    BuiltinClass.TUPLE: "AnyTuple",
    BuiltinClass.FUNCTION: "FunctionType",
}
# For any shape, for any rank, and for one rank.
_CONTAINERS = {
    BuiltinClass.TENSOR: ("TensorOf", "RankedTensorOf", "TensorRankOf"),
    BuiltinClass.VECTOR: ("VectorOfAnyRankOf", "VectorOfAnyRankOf", ""),
    BuiltinClass.MEMREF: ("RankedOrUnrankedMemRefOf", "MemRefOf", "MemRefRankOf"),
}


def scalar(name: str) -> str:
    if integer := re.fullmatch(r"([su]?i)(\d+)", name):
        is_named = int(integer[2]) in (1, 8, 16, 32, 64)
        return name.upper() if is_named else f"{integer[1].upper()}<{integer[2]}>"
    return {"index": "Index", "none": "NoneType"}.get(name, name.upper())


class Constraints:
    """Collects the records that the constraints need, each behind those that it uses."""

    def __init__(self, home: Namespace, *, is_inline: bool = False) -> None:
        self.home = home
        self.records: dict[str, str] = {}
        # For parameters, which stand before all records, and may name their own type.
        self._is_inline = is_inline

    def of(self, pattern: Pattern | None) -> str:
        match pattern:
            case None | p.Anything() | p.Variable() | p.Computed() | p.Where():
                return ANY
            case p.Static() | p.Sequence() | p.Rest():
                return ANY
            case p.Exact(name):
                return scalar(name)
            case p.IntegerOf(signedness):
                return f"Any{signedness.title()}Integer"
            case p.InSet(ref, inner):
                return self.of(inner) if self._is_inline else self.of_set(ref, inner)
            case p.Instance(cls) | p.Parametric(cls):
                return self.of_class(cls)
            case p.Shaped():
                return self._shaped(pattern)
            case p.Either():
                choices = self._choices(pattern)
                return choices[0] if len(choices) == 1 else _any_of(choices)
            case p.Both(parts):
                return self._both(parts)
            case _:
                assert_never(pattern)

    def of_set(self, ref: Ref, pattern: Pattern) -> str:
        name = names.record(ref, self.home, names.identifier(ref.key))
        if ref.key.endswith(("Type", "Attr", "Op", "Dialect")):
            name += "Set"
        if name not in self.records:
            self.records[name] = _any_of(self._choices(pattern))
        return name

    def of_class(self, cls: TypeClass) -> str:
        if isinstance(cls, BuiltinClass):
            return _CLASSES[cls]
        if self._is_inline:
            return ANY
        name = names.record(cls, self.home)
        if cls.home is not self.home:
            what = td_string(f"{cls.home.dialect}.{cls.key}")
            self.records[name] = f'Opgen_ForeignType<"{names.qualified(cls)}", {what}>'
        return name

    def _choices(self, pattern: Pattern) -> list[str]:
        if not isinstance(pattern, p.Either):
            return [self.of(pattern)]
        found = [each for part in pattern.parts for each in self._choices(part)]
        return [ANY] if ANY in found else list(dict.fromkeys(found))

    def _both(self, parts: tuple[Pattern, ...]) -> str:
        known = [each for each in dict.fromkeys(map(self.of, parts)) if each != ANY]
        if len(known) < 2:
            return known[0] if known else ANY
        classes = (part.common_class() for part in parts)
        cls = next(filter(None, classes), None)
        listed = f"[{', '.join(known)}]"
        if isinstance(cls, Ref) and not self._is_inline:
            return f'AllOfType<{listed}, "", "{names.qualified(cls)}">'
        return f"AllOfType<{listed}>"

    def _shaped(self, pattern: p.Shaped) -> str:
        cls, sizes = pattern.cls, None if pattern.takes_unranked else pattern.sizes
        container, elements = self.of_class(cls), self._choices(pattern.element)
        rank = None if sizes is None or sizes.has_rest else len(sizes.parts)
        listed = f"[{', '.join(elements)}]"
        if isinstance(cls, BuiltinClass) and cls in _CONTAINERS:
            any_shape, any_rank, one_rank = _CONTAINERS[cls]
            if rank is None:
                return f"{any_shape if sizes is None else any_rank}<{listed}>"
            if one_rank:
                return f"{one_rank}<{listed}, [{rank}]>"
        if container == ANY or (rank is None and elements == [ANY]):
            return container
        if rank is None:
            return f"Opgen_ShapedOf<{container}, {listed}>"
        return f"Opgen_ShapedRankOf<{container}, {listed}, {rank}>"


def _any_of(choices: list[str]) -> str:
    return f"AnyTypeOf<[{', '.join(choices)}]>"
