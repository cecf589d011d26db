"""IRDL's names are in lower case, and ops, types and attributes share one symbol table."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import count

from opgen import ir
from opgen.model.dialects import Dialect
from opgen.model.references import Ref


def quoted(text: str) -> str:
    return str(ir.StringAttr(text))


def symbol(name: str) -> str:
    return str(ir.SymbolRefAttr(name))


def legal(name: str) -> str:
    words = (re.sub(r"[^a-z0-9]+", "_", word) for word in name.lower().split("."))
    joined = ".".join(word.lstrip("_") for word in words)
    return joined if joined[:1].isalpha() else f"x{joined}"


def distinct(names: Sequence[str]) -> list[str]:
    """Return a legal name for each. One that is legal already stays as it is."""
    taken = {name for name in names if legal(name) == name}
    found = []
    for name in names:
        chosen = legal(name)
        if chosen != name:
            numbered = (f"{chosen}{number or ''}" for number in count())
            chosen = next(each for each in numbered if each not in taken)
            taken.add(chosen)
        found.append(chosen)
    return found


class Symbols:
    """What each op, type and attribute of a dialect is called, and where it stands."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = legal(dialect.name)
        self._prefix = f"{dialect.name}."
        self._names: dict[Ref, str] = {}
        # A type or an attribute whose symbol is taken stands in a module of its own.
        self._modules: dict[Ref, str] = {}
        self._taken: set[str] = set()
        definitions = dialect.definitions
        enums = [(e.ref, e.attribute) for e in dialect.enums if e.attribute]
        self._add("ops", [(op.ref, op.name) for op in dialect.ops])
        self._add("Types", [(d.ref, d.name) for d in definitions if d.is_type])
        attributes = [(d.ref, d.name) for d in definitions if not d.is_type]
        self._add("Attributes", [*attributes, *enums])

    def _add(self, module: str, entries: Iterable[tuple[Ref, str]]) -> None:
        wanted = {ref: name.removeprefix(self._prefix) for ref, name in entries}
        for ref, name in zip(wanted, distinct(list(wanted.values())), strict=True):
            self._names[ref] = name
            if name in self._taken:
                self._modules[ref] = module
            self._taken.add(name)

    def name(self, ref: Ref) -> str:
        return self._names[ref]

    def full_name(self, ref: Ref) -> str:
        return f"{self.dialect}.{self._names[ref]}"

    def module(self, ref: Ref) -> str | None:
        return self._modules.get(ref)

    def reference(self, ref: Ref, user: Ref) -> str | None:
        """Return how `user` names `ref`, if it can see it."""
        if ref not in self._names or self.module(user) not in (None, self.module(ref)):
            return None
        path = [self.dialect, self._names[ref]]
        if (module := self.module(ref)) and not self.module(user):
            path.insert(0, module)
        return "::".join(map(symbol, path))
