"""The names that a dialect declares, and those it can reach in other dialects."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from opgen.model.entries import Hook
from opgen.model.problems import Location
from opgen.model.references import Namespace, Ref

from .lookalikes import Lookalikes
from .nodes import Map, Text
from .problems import Fault, Report, Skip, suggestion

T = TypeVar("T")
_MOST_CHAINED = 24


@dataclass(slots=True, eq=False)
class Declared:
    """One entry of a section, before it is resolved."""

    section: str
    key: Text
    node: Any
    scope: Scope
    # The name of its spec file.
    file: str
    is_broken: bool
    results: dict[str, Any] = field(default_factory=dict)
    # Set once all dialects have been read.
    ref: Ref = field(init=False)

    def once(self, aspect: str, compute: Callable[[], T]) -> T:
        """Compute something about this entry once. If it depends on itself, say how."""
        pending = self.scope.world.resolving
        if aspect not in self.results:
            if self.is_broken:
                raise Skip
            if (self, aspect) in pending:
                cycle = [
                    entry.key for entry, _ in pending[pending.index((self, aspect)) :]
                ]
                path = " -> ".join([*cycle, self.key])
                raise Fault(
                    self.key.location,
                    f"'{self.key}' depends on itself: {path}; break the cycle",
                )
            if len(pending) > _MOST_CHAINED:
                raise Fault(
                    self.key.location,
                    f"definitions build on each other {_MOST_CHAINED} deep at most",
                )
            pending.append((self, aspect))
            result: Any = Skip
            with self.scope.report.guard():
                result = compute()
            pending.pop()
            self.results[aspect] = result
        if self.results[aspect] is Skip:
            raise Skip
        found: T = self.results[aspect]
        return found


@dataclass(slots=True)
class World:
    """What one run shares between its dialects."""

    report: Report
    find_bundled: Callable[[str], Scope | None]
    scopes: dict[str, Scope] = field(default_factory=dict)
    bundled: dict[str, Scope | None] = field(default_factory=dict)
    resolving: list[tuple[Declared, str]] = field(default_factory=list)
    # A name in a base counts as used if any op that extends the base uses it.
    unused: dict[Location, Callable[[], str] | None] = field(default_factory=dict)
    _homes: dict[str, Scope] = field(default_factory=dict)

    def dialect(self, name: str, seen_from: Scope) -> Scope | None:
        if name == seen_from.name:
            return seen_from
        if name in self.scopes and not seen_from.is_bundled:
            return self.scopes[name]
        if name not in self.bundled:
            self.bundled[name] = self.find_bundled(name)
        return self.bundled[name]

    def home(self, text: Text) -> Scope:
        """Return the dialect in which `text` was written."""
        return self._homes[text.file.name]

    def is_bundled(self, where: Location) -> bool:
        return self._homes[where.file].is_bundled

    def hook(self, name: str, role: str, where: Location) -> Hook:
        """A hook belongs to the dialect that names it, whoever inherits it."""
        home = self._homes[where.file]
        return Hook(str(name), role, where, home.namespace)


@dataclass(slots=True, eq=False)
class Scope:
    name: str
    package: str
    directory: Path
    is_bundled: bool
    world: World
    # Each file's top mapping, by the file's name.
    files: dict[str, Map] = field(default_factory=dict)
    sections: dict[str, dict[str, Declared]] = field(default_factory=dict)
    # Ops may share a key if they are in different files and have different prefixes.
    ops: list[Declared] = field(default_factory=list)
    op_names: dict[str, str] = field(default_factory=dict)
    # The same, as an expression can write them: `if_` for `if`.
    op_spellings: dict[str, str] = field(default_factory=dict)
    declared_ops: dict[str, Declared] = field(default_factory=dict)
    # What stands in front of a dot in its specs, and so may be a dialect.
    prefixes: set[str] = field(default_factory=set)
    namespace: Namespace = field(init=False)
    # True if a file could not be read, so a missing name may well be in it.
    is_partial: bool = False
    _lookalikes: Lookalikes | None = None

    @property
    def report(self) -> Report:
        return self.world.report

    def adopt(self, file: str) -> None:
        self.world._homes[file] = self

    def names(self, *sections: str) -> Iterator[str]:
        for section in sections:
            yield from self.sections.get(section, {})

    def lookalikes(self) -> Lookalikes:
        if self._lookalikes is None:
            others = self.names("enums", "attributes", "kinds")
            self._lookalikes = Lookalikes(self.names("types", "sets"), others)
        return self._lookalikes

    def find(self, name: str, *sections: str) -> Declared | None:
        """Look up `Name` or `dialect.Name` in the first of `sections` that has it."""
        prefix, dot, own = name.partition(".")
        scope = self.world.dialect(prefix, self) if dot else self
        for section in sections if scope else ():
            assert scope is not None
            if found := scope.sections.get(section, {}).get(own if dot else name):
                return found
        return None

    def missing(
        self,
        name: str,
        where: Location,
        noun: str,
        sections: Iterable[str],
        more: Iterable[str] = (),
    ) -> Exception:
        """Return what to raise for a name that `find` did not find."""
        prefix, dot, own = name.partition(".")
        scope = self.world.dialect(prefix, self) if dot else self
        if scope is None:
            advice = (
                suggestion(prefix, self.world.scopes) or "; generate it in the same run"
            )
            return Fault(where, f"unknown dialect '{prefix}'{advice}")
        if scope.is_partial:
            return Skip()
        known = chain(scope.names(*sections), () if dot else more)
        hint = suggestion(own or name, known).replace(
            "mean '", f"mean '{prefix}." if dot else "mean '"
        )
        if not hint and "kind" in noun and not dot:
            hint = f"; the builtin ones are {', '.join(more)}"
        return Fault(where, f"unknown {noun} '{name}'{hint or '; define it first'}")

    def op_name(self, name: str, where: Location) -> str:
        """Return the full name of an op given by its key, mnemonic or full name."""
        if name in self.op_names:
            return self.op_names[name]
        if "." in name and name.partition(".")[0] != self.name:
            return str(name)
        if self.is_partial:
            raise Skip
        raise Fault(where, f"unknown op '{name}'{suggestion(name, self.op_names)}")
