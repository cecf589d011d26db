"""Lets an inexact division name the values behind it, such as a padding and a stride."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from opgen.model import expressions as e
from opgen.model.expressions import Expr
from opgen.model.patterns import Computed, Pattern, PatternNode, Where, with_parts
from opgen.model.sorts import INT

_MOST_CAUSES = 24


class Causes:
    """`bound` are the names that have a value at the step being planned."""

    def __init__(self, bound: Collection[str]) -> None:
        self._bound = bound
        # The names that each name was worked out from.
        self._sources: dict[str, tuple[str, ...]] = {}

    def note(self, name: str, sources: Collection[str]) -> None:
        self._sources[name] = tuple(dict.fromkeys(sources))

    def is_needed(self, held: object) -> bool:
        if isinstance(held, PatternNode):
            return any(map(self.is_needed, held.expressions()))
        return isinstance(held, e.Node) and any(
            isinstance(node, e.Quotient)
            or (isinstance(node, e.Matches) and self.is_needed(node.pattern))
            for node in held.walk()
        )

    def explained(self, node: Expr, subject: str, loops: tuple[str, ...] = ()) -> Expr:
        """`loops` are the names of the comprehensions around the node."""
        if isinstance(node, e.Comprehension):
            return self._comprehension(node, subject, loops)
        changed = node.with_children(lambda each: self.explained(each, subject, loops))
        if isinstance(changed, e.Matches):
            pattern = self.explained_pattern(changed.pattern, subject)
            return replace(changed, pattern=pattern)
        if isinstance(changed, e.Quotient):
            names = [n for n in self._behind(node) if n in self._bound or n in loops]
            causes = tuple(e.Name(name, sort=INT) for name in names)
            return replace(changed, subject=subject, causes=causes)
        return changed

    def explained_pattern(self, pattern: Pattern, subject: str) -> Pattern:
        if isinstance(pattern, Computed | Where):
            return replace(
                pattern, expression=self.explained(pattern.expression, subject)
            )
        return with_parts(pattern, lambda part: self.explained_pattern(part, subject))

    def _comprehension(
        self, node: e.Comprehension, subject: str, loops: tuple[str, ...]
    ) -> Expr:
        sources = tuple((n, self.explained(s, subject, loops)) for n, s in node.loops)
        for name, source in node.loops:
            self.note(name, list(source.names()))
            loops += (name,)
        return replace(
            node,
            body=self.explained(node.body, subject, loops),
            test=node.test and self.explained(node.test, subject, loops),
            loops=sources,
        )

    def _behind(self, division: Expr) -> list[str]:
        names = list(dict.fromkeys(division.names()))
        for name in names:
            if len(names) < _MOST_CAUSES:
                names += [n for n in self._sources.get(name, ()) if n not in names]
        return names
