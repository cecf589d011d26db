"""Sets of types as unions of simple terms, which can be intersected and written out."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from opgen.ir.support.floats import FORMATS
from opgen.model.vocabulary import CLASSES, SETS, is_scalar_type

# Properties of shaped types that get a set of their own in the specs.
MARKS = {
    "Ranked": "Where[is_known(rank(self))]",
    "Unranked": "Where[not is_known(rank(self))]",
    "Fixed": "Where[not is_scalable(self)]",
    "Scalable": "Where[is_scalable(self)]",
}
_OPPOSITES = ({"Ranked", "Unranked"}, {"Fixed", "Scalable"})
_CONTAINERS = ("vector", "tensor", "memref")
SHAPED = (*_CONTAINERS, "shaped")
_INTEGERS = {"i": "SignlessInteger", "si": "SignedInteger", "ui": "UnsignedInteger"}


@dataclass(frozen=True, slots=True)
class Term:
    """The types of one class that meet some conditions. An empty `head` is any type."""

    head: str = ""
    # Whether `head` names a set, of which nothing more is known here.
    is_set: bool = False
    element: Types | None = None
    # A pattern for each parameter of a dialect's type.
    fields: tuple[str, ...] = ()
    marks: frozenset[str] = frozenset()
    least_rank: int = 0
    ranks: frozenset[int] | None = None
    counts: frozenset[int] | None = None
    sizes: tuple[int, ...] | None = None
    # Further patterns that must match.
    others: tuple[str, ...] = ()

    @property
    def is_of_dialect(self) -> bool:
        is_builtin = self.head in (*CLASSES, *SETS, "") or is_scalar_type(self.head)
        return not is_builtin and not self.is_set


@dataclass(frozen=True, slots=True)
class Types:
    """Where `gaps` lists C++ that was not understood, the terms let more through."""

    terms: tuple[Term, ...] = (Term(),)
    gaps: tuple[str, ...] = ()

    @property
    def is_any(self) -> bool:
        return Term() in self.terms

    @property
    def only(self) -> Term | None:
        return self.terms[0] if len(self.terms) == 1 else None


def types_of(choices: Iterable[str]) -> Types:
    """Each choice is a head, perhaps followed by marks."""
    split = (choice.split(" ") for choice in choices)
    return Types(tuple(Term(head, marks=frozenset(rest)) for head, *rest in split))


def union(parts: Iterable[Types]) -> Types:
    terms: list[Term] = []
    gaps: list[str] = []
    for part in parts:
        gaps += part.gaps
        for term in part.terms:
            _add(terms, term)
    found = (Term(),) if Term() in terms else tuple(terms)
    return Types(found, tuple(dict.fromkeys(gaps)))


def _add(terms: list[Term], new: Term) -> None:
    for index, old in enumerate(terms):
        if joined := _joined(old, new):
            terms[index] = joined
            return
    terms.append(new)


def _joined(a: Term, b: Term) -> Term | None:
    """Return one term for two that differ in one respect at most."""
    if a == b or a.head != b.head:
        return a if a == b else None
    if a.ranks and b.ranks and replace(a, ranks=b.ranks) == b:
        return replace(a, ranks=a.ranks | b.ranks)
    if a.counts and b.counts and replace(a, counts=b.counts) == b:
        return replace(a, counts=a.counts | b.counts)
    if a.element and b.element and replace(a, element=b.element) == b:
        return replace(a, element=union([a.element, b.element]))
    if a.marks ^ b.marks in _OPPOSITES and replace(a, marks=b.marks) == b:
        return replace(a, marks=a.marks & b.marks)
    return None


def intersection(a: Types, b: Types) -> Types:
    for own, other in ((a, b), (b, a)):
        # Only C++ says whether a dialect's type is shaped, and what its shape is.
        if own.only and own.only.is_of_dialect and other.terms:
            if all(term.head == "shaped" for term in other.terms):
                return Types(own.terms, (*a.gaps, *b.gaps, pattern(other)))
    met = (_met(x, y) for x in a.terms for y in b.terms)
    return union([Types((), a.gaps + b.gaps), *(Types((m,)) for m in met if m)])


def _wider(head: str) -> tuple[str, ...]:
    if match := re.fullmatch(r"([su]?i)\d+", head):
        return "", "AnyInteger", _INTEGERS[match[1]]
    if head in _INTEGERS.values():
        return "", "AnyInteger"
    return "", (
        "AnyFloat" if head in FORMATS else "shaped" if head in _CONTAINERS else ""
    )


def _common(
    a: frozenset[int] | None, b: frozenset[int] | None
) -> frozenset[int] | None:
    return b if a is None else a if b is None else a & b


def _met(a: Term, b: Term) -> Term | None:
    if a == b or Term() in (a, b):
        return b if a == Term() else a
    if a.is_set or b.is_set:
        return replace(a, others=(*a.others, _term_text(b)))
    if a.head != b.head and b.head not in _wider(a.head):
        return _met(b, a) if a.head in _wider(b.head) else None
    element = a.element or b.element
    if a.element and b.element:
        element = intersection(a.element, b.element)
    fields = a.fields or b.fields
    if a.fields and b.fields:
        fields = tuple(
            y if x in ("_", y) else x if y == "_" else f"({x}) & ({y})"
            for x, y in zip(a.fields, b.fields, strict=True)
        )
    met = Term(
        a.head,
        element=element,
        fields=fields,
        marks=a.marks | b.marks,
        least_rank=max(a.least_rank, b.least_rank),
        ranks=_common(a.ranks, b.ranks),
        counts=_common(a.counts, b.counts),
        sizes=b.sizes if a.sizes is None else a.sizes,
        others=tuple(dict.fromkeys(a.others + b.others)),
    )
    is_empty = (
        frozenset() in (met.ranks, met.counts)
        or any(pair <= met.marks for pair in _OPPOSITES)
        or b.sizes not in (None, met.sizes)
        or (element is not None and not element.terms)
    )
    return None if is_empty else met


def choices(types: Types) -> list[str]:
    """Return a pattern for each term. A set with no term gets one that nothing matches."""
    return [_term_text(term) for term in types.terms] or ["Where[false]"]


def pattern(types: Types) -> str:
    return " | ".join(choices(types))


def conjunct(types: Types) -> str:
    """Return a pattern that can stand beside `&`."""
    return f"({pattern(types)})" if len(types.terms) > 1 else pattern(types)


def _one_of(subject: str, numbers: frozenset[int]) -> str:
    test = f"== {min(numbers)}" if len(numbers) == 1 else f"in {sorted(numbers)}"
    return f"Where[{subject} {test}]"


def _sizes(term: Term) -> tuple[list[str], list[str]]:
    """Return the patterns of a shaped type's sizes, and the tests that they leave."""
    ranks = term.ranks and frozenset(r for r in term.ranks if r >= term.least_rank)
    # A pattern with all its sizes would make a result the vector that does not scale.
    is_definite = term.head != "vector" or "Fixed" in term.marks
    if term.sizes is not None and is_definite:
        return list(map(str, term.sizes)), []
    if term.sizes is not None:
        return ["_"] * len(term.sizes), [f"Where[shape(self) == {list(term.sizes)}]"]
    if ranks == frozenset({1}) and term.counts and is_definite:
        return [" | ".join(map(str, sorted(term.counts)))], []
    tests = [_one_of("product(shape(self))", term.counts)] if term.counts else []
    if ranks and len(ranks) == 1:
        return ["_"] * min(ranks), tests
    if ranks is not None:
        return ["..."], [_one_of("rank(self)", ranks), *tests]
    return [*["_"] * term.least_rank, "..."], tests


def _term_text(term: Term) -> str:
    head, tests, marks = term.head, list[str](), set(term.marks)
    element = "_" if not term.element or term.element.is_any else pattern(term.element)
    if head in SHAPED:
        sizes, tests = _sizes(term)
        if head == "vector" or "Static" in marks:
            marks.discard("Ranked")
        if (element, sizes) != ("_", ["..."]):
            head += f"[{', '.join([element, *sizes])}]"
    elif element != "_":
        head += f"[{element}]"
    elif set(term.fields) - {"_"}:
        head += f"[{', '.join(term.fields)}]"
    parts = [head, *sorted(marks), *tests, *term.others]
    return " & ".join(filter(None, parts)) or "AnyType"
