"""Reads the predicate of a `PredOpTrait` as a condition, where it uses known idioms only."""

from __future__ import annotations

import re

from ..records import Record
from ..signature import Signature
from . import cpp
from .type_sets import pattern
from .types import TypeReader

_ASPECTS = {
    r"getElementTypeOrSelf\((.*?)(?:\.getType\(\))?\)": "element({})",
    r"(.*)\.getType\(\)\.getElementType\(\)": "element({})",
    r"(.*)\.getType\(\)\.getShape\(\)": "shape({})",
    r"(.*)\.getType\(\)\.getRank\(\)": "rank({})",
    r"(.*)\.getType\(\)\.getNumElements\(\)": "product(shape({}))",
    r"(.*)\.getType\(\)": "{}",
}


class ConditionReader:
    def __init__(self, signature: Signature, types: TypeReader) -> None:
        self._types = types
        self._names = {
            f"${v.name}": v.variable for v in signature.values.values() if not v.wrapper
        }
        self._true = {"true"}
        self._opaque = {
            v.variable for v in signature.values.values() if v.is_of_dialect
        }
        for noun, values in (
            ("Operand", signature.operands),
            ("Result", signature.results),
        ):
            for index, value in enumerate(values):
                if value.wrapper:
                    break
                self._names[f"$_op.get{noun}({index})"] = value.variable
                self._true.add(f"$_op.getNum{noun}s() > {index}")
        self._present = {
            f"bool({cpp.getter(v.name)}())": f"len({v.variable})"
            for v in signature.operands
            if v.wrapper == "Optional"
        }

    def read(self, predicate: Record) -> str | None:
        if predicate.is_a("CPred"):
            return self._comparison(cpp.normalized(predicate.text("predExpr")))
        children = predicate.each("children")
        if predicate.is_a("SubstLeaves") and predicate.text("pattern") == "$_self":
            subject = self._term(predicate.text("replacement"))
            types = self._types.nested(children[0])
            if subject is None or types.gaps:
                return None
            return "true" if types.is_any else f"{subject} in {pattern(types)}"
        parts = [part for part in map(self.read, children) if part is not None]
        if len(parts) != len(children):
            return None
        if predicate.is_a("And"):
            needed = [f"({p})" if " or " in p else p for p in parts if p != "true"]
            return " and ".join(needed) or "true"
        if predicate.is_a("Or"):
            return " or ".join(parts) or "false"
        # The negation of a test on an unknown size would refuse what MLIR accepts.
        is_plain = predicate.is_a("Neg") and not re.search(r"shape\(|rank\(", parts[0])
        return f"not ({parts[0]})" if is_plain else None

    def _comparison(self, code: str) -> str | None:
        if code in self._true:
            return "true"
        found = []
        for test in code.split(" && "):
            sides = [self._term(side) for side in test.split(" == ")]
            if len(sides) != 2 or sides[0] is None or sides[1] is None:
                return None
            found.append(" == ".join(sorted([sides[0], sides[1]])))
        return " and ".join(dict.fromkeys(found))

    def _term(self, written: str) -> str | None:
        code = cpp.without_casts(cpp.normalized(written))
        for idiom, aspect in _ASPECTS.items():
            match = re.fullmatch(idiom, code)
            if match and match[1] in self._names:
                name = self._names[match[1]]
                is_hidden = aspect != "{}" and name in self._opaque
                return None if is_hidden else aspect.format(name)
        return self._present.get(code)
