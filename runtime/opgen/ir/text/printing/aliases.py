"""The aliases, such as `#map1` and `#loc`, that MLIR defines around a top-level op."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection

from ...support.spelling import (
    FullText,
    Mentions,
    Resource,
    Spelled,
    full_text,
    spelled_by,
)


class Uses:
    """What a first printing of an op has met, in the order in which MLIR meets it."""

    def __init__(self, values: Mentions | None = None) -> None:
        self.values = Mentions() if values is None else values
        # Values that earn no alias, though they show one that is earned elsewhere.
        self.passive: list[Spelled] = []

    def take(self, mark: int) -> list[Spelled]:
        """Remove and return the values from `mark` on."""
        taken = self.values[mark:]
        del self.values[mark:]
        return taken


class Guesses(Mentions):
    """A speller that numbers maps and sets as they come, which mostly is MLIR's way.

    Where every guess proves right, the op need not be printed again.
    """

    __slots__ = ("_counts", "_texts")

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._texts: dict[tuple[object, str], tuple[Spelled, str]] = {}

    def __call__(self, value: Spelled) -> str:
        self.append(value)
        return self._guess(value)

    def _guess(self, value: Spelled) -> str:
        key = _key(value)
        if key not in self._texts:
            stem = value._alias_stem()
            if stem in ("#map", "#set"):
                text = f"{stem}{self._counts[stem] or ''}"
                self._counts[stem] += 1
            elif stem:
                text = str.__str__(value._in_full())
            else:
                with spelled_by(self._guess):
                    text = value._format()
            self._texts[key] = value, text
        return self._texts[key][1]

    def agree_with(self, aliases: Aliases) -> bool:
        if any(full_text(value).resources for value, _ in self._texts.values()):
            return False
        return all(aliases(value) == text for value, text in self._texts.values())


class Deferred:
    """An op's own location, whose aliases may be defined behind the op."""

    def __init__(self, location: Spelled) -> None:
        self.location = location

    def _format(self) -> str:
        return self.location._format()

    def _in_full(self) -> str:
        return self.location._in_full()

    def _alias_stem(self) -> str:
        return self.location._alias_stem()


class _Entry:
    __slots__ = ("depth", "is_early", "parts", "stem", "text", "value")

    def __init__(self, value: Spelled, stem: str, depth: int) -> None:
        self.value, self.stem = value, stem
        self.parts: list[_Entry] = []
        # How many levels down its deepest alias lies; 0 if it holds none and gets none.
        self.depth = depth
        self.is_early = False
        # Its alias, or else its text once that has been asked for.
        self.text = ""


def _key(value: Spelled) -> tuple[object, str]:
    return value._alias_stem() or type(value), value._in_full()


class Aliases:
    """The speller for the second printing. It lists the `resources` that it prints.

    With `stems`, only those kinds of value get an alias.
    """

    def __init__(self, uses: Uses, stems: Collection[str] | None = None) -> None:
        self._stems = stems
        self._entries: dict[tuple[object, str], _Entry] = {}
        self.resources: dict[Resource, None] = {}
        for value in uses.values:
            if isinstance(value, Deferred):
                self._visit(value.location)
            else:
                self._make_early(self._visit(value))
        earned = len(self._entries)
        for value in uses.passive:
            self._make_early(self._visit(value))
        entries = list(self._entries.values())
        # A set inside kept text can be read back only as an alias, wherever it stands.
        needs_sets = any(isinstance(e.value, FullText) and e.parts for e in entries)
        named = [entry for entry in entries[:earned] if entry.stem]
        if needs_sets:
            named += [entry for entry in entries[earned:] if entry.stem == "#set"]
        # MLIR's order: shallow ones first, types before attributes, by name, by first use.
        self._named = sorted(named, key=lambda entry: (entry.depth, entry.stem))
        self._number()

    def _visit(self, value: Spelled) -> _Entry:
        key = _key(value)
        entry = self._entries.get(key)
        if entry is None:
            stem = value._alias_stem()
            if self._stems is not None and stem not in self._stems:
                stem = ""
            entry = self._entries[key] = _Entry(value, stem, depth=1 if stem else 0)
            for part in full_text(value).parts:
                inner = self._visit(part)
                entry.parts.append(inner)
                if inner.depth:
                    entry.depth = max(entry.depth, inner.depth + 1)
        return entry

    def _make_early(self, entry: _Entry) -> None:
        if not entry.is_early:
            entry.is_early = True
            for part in entry.parts:
                self._make_early(part)

    def _number(self) -> None:
        taken: set[str] = set()
        for entry in self._entries.values():
            taken |= full_text(entry.value).free_names
        counts: Counter[str] = Counter()
        for entry in self._named:
            while not entry.text or entry.text in taken:
                entry.text = f"{entry.stem}{counts[entry.stem] or ''}"
                counts[entry.stem] += 1

    def __call__(self, value: Spelled) -> str:
        entry = self._entries.get(_key(value))
        if entry is not None and entry.text:
            return entry.text
        text = self._written(value)
        if entry is not None:
            entry.text = text
        return text

    def _written(self, value: Spelled) -> str:
        text = value._format()
        self.resources.update(dict.fromkeys(full_text(value).resources))
        return text

    def definitions(self, early: bool) -> str:
        """Return those that stand in front of the op, or those behind it."""
        return "".join(
            f"{entry.text} = {self._written(entry.value)}\n"
            for entry in self._named
            if entry.is_early == early
        )
