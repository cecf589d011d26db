"""What the trait `allows_unranked` makes of an op's patterns."""

from __future__ import annotations

from dataclasses import replace

from opgen.model import expressions as e
from opgen.model import patterns as p
from opgen.model.patterns import Pattern
from opgen.model.references import BuiltinClass


def loosened(pattern: Pattern) -> Pattern:
    """Return a pattern that also takes types with fewer known sizes, or with no rank."""
    if isinstance(pattern, p.InSet):
        inner = loosened(pattern.pattern)
        if inner == pattern.pattern:
            return pattern
        return replace(inner, text=pattern.text)
    if isinstance(pattern, p.Either | p.Both):
        return p.with_parts(pattern, loosened)
    if not isinstance(pattern, p.Shaped) or pattern.cls is BuiltinClass.VECTOR:
        return pattern
    if pattern.sizes is None:
        return pattern
    sizes = replace(pattern.sizes, parts=tuple(map(_size, pattern.sizes.parts)))
    return replace(pattern, sizes=sizes, takes_unranked=True)


def _size(size: Pattern) -> Pattern:
    if isinstance(size, p.Computed) and isinstance(size.expression, e.Constant):
        return replace(size, takes_unknown=True)
    return p.with_parts(size, _size)
