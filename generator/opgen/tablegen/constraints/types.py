"""Reads the predicate of a type constraint as a set of types."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import reduce

from .. import upstream
from ..catalog import Catalog
from ..records import Dump, Record
from . import cpp
from .type_sets import Term, Types, choices, intersection, pattern, types_of, union

_ELEMENT_LAMBDA = "[](Type elementType) {return"
_SIGNS = {
    "Signless": ["i"],
    "Signed": ["si"],
    "Unsigned": ["ui"],
    "": ["i", "si", "ui"],
}
_CLASS_OF_SELF = re.compile(r"cast<([\w:]+)>\(\$_self\)")


def _unknown(code: str) -> Types:
    return Types(gaps=(cpp.quoted(code),))


class TypeReader:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._named: dict[str, Types] = {}
        self._owners: dict[Dump, dict[str, Record]] = {}

    def constraint(self, record: Record) -> Types:
        """Return the types of a constraint: by its name, if it deserves one."""
        predicate = record.get("predicate")
        builder = cpp.normalized(record.text("builderCall"))
        if match := re.match(r"VectorType::get\(\{([\d,]+)\}", builder):
            # ODS often fixes only the count of elements, but a format implies this shape.
            sizes = tuple(map(int, match[1].split(",")))
            shape = Term("vector", marks=frozenset({"Fixed"}), sizes=sizes)
            return intersection(self.predicate(predicate), Types((shape,)))
        if record.is_anonymous:
            return self.nested(predicate)
        if record.name not in self._named:
            self._named[record.name] = self._as_set(record, self.predicate(predicate))
        return self._named[record.name]

    def _as_set(self, record: Record, types: Types) -> Types:
        # A format shortens a dialect's type only if the pattern names its class.
        if types.only and (types.only.is_of_dialect or pattern(types).isidentifier()):
            return types
        catalog = self._catalog
        short = catalog.short(record.name)
        name = catalog.claim(short, f"{short}Type", record.name)
        catalog.sets[name] = choices(types)
        return Types((Term(name, is_set=True),), types.gaps)

    def nested(self, predicate: Record) -> Types:
        """Constraints hold only each other's predicates, so find the names again."""
        if predicate.dump not in self._owners:
            owners = self._owners[predicate.dump] = {}
            for record in predicate.dump.instances("Type"):
                if not record.is_anonymous and (own := record.find("predicate")):
                    owners.setdefault(own.name, record)
        owner = self._owners[predicate.dump].get(predicate.name)
        return self.constraint(owner) if owner else self.predicate(predicate)

    def predicate(self, record: Record) -> Types:
        if record.is_a("CPred"):
            return self.test(record.text("predExpr"))
        children = record.each("children")
        if record.is_a("And"):
            return reduce(intersection, map(self.predicate, children), Types())
        if record.is_a("Or"):
            return union(map(self.nested, children))
        if record.is_a("Neg"):
            inner = self.predicate(children[0])
            if inner.gaps:
                return Types(gaps=tuple(f"not {gap}" for gap in inner.gaps))
            return Types((Term(others=(f"Where[self not in {pattern(inner)}]",)),))
        if record.is_a("SubstLeaves") and record.text("pattern") == "$_self":
            return self._part(record.text("replacement"), children[0])
        if cpp.normalized(record.text("prefix")) == _ELEMENT_LAMBDA:
            subject = record.text("suffix").partition("}")[2]
            return self._part(subject, children[0].each("children")[0])
        return _unknown(record.text("prefix") or record.title)

    def _part(self, subject: str, predicate: Record) -> Types:
        """Read a predicate about a type's element or parameter."""
        code = cpp.normalized(subject)
        if code == "$_self":
            return self.predicate(predicate)
        inner = self.nested(predicate)
        if code == "getElementTypeOrSelf($_self)":
            test = f"Where[element(self) in {pattern(inner)}]"
            return Types((Term(others=(test,)),), inner.gaps)
        whole = self.with_part(code, replace(inner, gaps=()))
        return _unknown(code) if whole is None else replace(whole, gaps=inner.gaps)

    def with_part(self, code: str, part: Types) -> Types | None:
        """Return the types for which `cast<Class>($_self).getPart()` lies in `part`."""
        match = re.fullmatch(r"cast<([\w:]+)>\(\$_self\)\.(\w+)\(\)", code)
        if match is None:
            return None
        head = upstream.TYPE_CLASSES.get(match[1], "").partition(" ")[0]
        if head:
            is_element = match[2] == "getElementType"
            return Types((Term(head, element=part),)) if is_element else None
        known = self._catalog.known_type(match[1])
        getters = [cpp.getter(name) for name in known.parameters] if known else []
        if known is None or match[2] not in getters:
            return None
        text = "_" if part.is_any else pattern(part)
        fields = tuple(text if each == match[2] else "_" for each in getters)
        return Types((Term(known.name, fields=fields),))

    def of_class(self, name: str) -> Types:
        if name in upstream.TYPE_CLASSES:
            return types_of([upstream.TYPE_CLASSES[name]])
        known = self._catalog.known_type(name)
        if known is None:
            self._catalog.undefined.add(name)
        return types_of([known.name]) if known else _unknown(f"isa<{name}>")

    def test(self, written: str) -> Types:
        """Read one C++ expression about `$_self`."""
        code = cpp.normalized(written)
        if match := re.fullmatch(r"isa<([\w:,]+)>\(\$_self\)", code):
            return union(map(self.of_class, match[1].split(",")))
        if match := re.fullmatch(r"(.*\(\)) == (\d+)", code):
            if found := self.with_part(match[1], types_of([match[2]])):
                return found
        classes = _CLASS_OF_SELF.findall(code)
        if any(name not in upstream.TYPE_CLASSES for name in classes):
            return _unknown(code)
        return _builtin_test(cpp.without_casts(code)) or _unknown(code)


def _builtin_test(code: str) -> Types | None:
    if code in upstream.TYPE_TESTS:
        return types_of(upstream.TYPE_TESTS[code])
    if match := re.fullmatch(
        r"\$_self\.is(|Signless|Signed|Unsigned)Integer\((\d+)\)", code
    ):
        return types_of(sign + match[2] for sign in _SIGNS[match[1]])
    ranked = Term("shaped", marks=frozenset({"Ranked"}))
    if match := re.fullmatch(r"\$_self\.getRank\(\) (==|>=|>|<=) (\d+)", code):
        sign, rank = match[1], int(match[2])
        if sign[0] == ">":
            return Types((replace(ranked, least_rank=rank + (sign == ">")),))
        ranks = frozenset(range(rank if sign == "==" else 0, rank + 1))
        return Types((replace(ranked, ranks=ranks),))
    if match := re.fullmatch(r"\$_self\.getNumElements\(\) == (\d+)", code):
        return Types((replace(ranked, counts=frozenset({int(match[1])})),))
    if match := re.fullmatch(
        r"\$_self\.getShape\(\) == ArrayRef<int64_t>\(\{([\d,]*)\}\)", code
    ):
        sizes = tuple(map(int, re.findall(r"\d+", match[1])))
        return Types((replace(ranked, sizes=sizes),))
    if match := re.fullmatch(
        r"all_of\(\$_self\.getShape\(\),\[\]\(auto v\) \{return v ([!=]= \d+);\}\)",
        code,
    ):
        test = f"Where[all(size {match[1]} for size in shape(self))]"
        return Types((replace(ranked, others=(test,)),))
    return None
