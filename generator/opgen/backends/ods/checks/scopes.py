"""The names in a file of C++ checks, and in one of its functions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from opgen.model.behaviour.interfaces import Interface
from opgen.model.dialects import Dialect
from opgen.model.patterns import InSet
from opgen.model.references import Ref
from opgen.model.words import camel_case

from ..names import KEYWORDS
from .sorts import TYPE_NAMES

# The namespaces and arguments that generated functions use.
_USED = "llvm mlir opgen std op results symbols emitError"
_RESERVED = KEYWORDS | {"stderr", "stdin", "stdout", *_USED.split(), *TYPE_NAMES}


class Inexpressible(Exception):
    """The message says what C++ cannot be given."""


class Unit:
    """One file. It collects the type sets that its functions test."""

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.sets: dict[Ref, tuple[str, InSet]] = {}

    def set_test(self, pattern: InSet) -> str:
        if pattern.ref not in self.sets:
            taken = {name for name, _ in self.sets.values()}
            name = _free(f"is{camel_case(pattern.ref.key)}", taken)
            self.sets[pattern.ref] = name, pattern
        return self.sets[pattern.ref][0]


class Scope:
    """Hands out each name once. Templates call it `cpp`, and every filter is given it."""

    def __init__(self, unit: Unit, interface: Interface | None = None) -> None:
        """`interface` is the one whose methods a default may call."""
        self.unit, self.interface = unit, interface
        self._locals: dict[str, str] = {}
        self._taken: set[str] = set()
        self._declared: set[str] = set()

    def fresh(self, wish: str) -> str:
        # These are left to the tests of sets.
        name = _free(wish + "_" if re.match("is[A-Z]", wish) else wish, self._taken)
        self._taken.add(name)
        return name

    def local(self, name: str) -> str:
        if name not in self._locals:
            self._locals[name] = self.fresh(name.partition("#")[0])
        return self._locals[name]

    def declare(self, name: str, type: str) -> str:
        """Return the left side of an assignment, with the type if the local is new."""
        if name in self._declared:
            return self.local(name)
        self._declared.add(name)
        return f"{type} {self.local(name)}"

    @contextmanager
    def block(self) -> Iterator[None]:
        outer = set(self._declared)
        yield
        self._declared = outer


def _free(wish: str, taken: set[str]) -> str:
    stem = re.sub(r"\W", "_", wish, flags=re.ASCII)
    if not stem[:1].isalpha():
        stem = f"x{stem}"
    name, number = stem + "_" if stem in _RESERVED else stem, 1
    while name in taken:
        number += 1
        name = f"{stem}{number}"
    return name
