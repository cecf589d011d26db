"""What is known about the names that patterns and expressions use."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from opgen.model import vocabulary
from opgen.model.kinds import Kind
from opgen.model.members import Attribute
from opgen.model.problems import Location
from opgen.model.sorts import OP, Sort

from ..source.nodes import Text
from ..source.scope import Scope

TYPE_SECTIONS = ("types", "sets", "interfaces")
plain_words = re.compile(r"(?<![\w.])(?!_\b)[A-Za-z_]\w*\b(?!\s*[\[(.])").findall


@dataclass(frozen=True, slots=True)
class Binding:
    sort: Sort
    may_be_unknown: bool = False
    # The cases of an enum, so that a misspelt one is caught.
    cases: tuple[str, ...] = ()
    # Whether the length of a list is known even if its elements are not.
    has_length: bool = False
    # The kind of the attribute that it comes from; for a list, that of the elements.
    kind: Kind | None = field(default=None, compare=False)
    # For a name in a rewrite: the name that `match` gave it, and the attribute there.
    origin: tuple[str, Attribute] | None = field(default=None, compare=False)


# Stands for a name whose definition has a mistake, so that its uses add no more errors.
BROKEN = Binding(OP)


def is_type_name(name: str, scope: Scope) -> bool:
    return (
        name in vocabulary.CLASSES
        or name in vocabulary.SETS
        or name == "Where"
        or vocabulary.is_scalar_type(name)
        or "." in name
        or scope.find(name, *TYPE_SECTIONS) is not None
    )


class Variables(dict[str, Binding]):
    """The names of one op, with where each variable was first met."""

    def __init__(self) -> None:
        super().__init__()
        self.places: dict[str, Location] = {}
        # For each type variable that a pattern declares, the dialect that wrote it.
        self.type_homes: dict[str, Scope] = {}
        # Names that may yet be declared, while not all members are read.
        self.awaited: set[str] = set()
        # The words in text that has a mistake, which may have been meant to bind or use them.
        self.doubtful: set[str] = set()

    def lookalikes(self) -> dict[str, str]:
        """Return the type variables whose names read as types, each with advice."""
        return {
            name: advice
            for name, home in self.type_homes.items()
            if (advice := home.lookalikes().advice(name))
        }

    def warn_of_lookalikes(self, meant: Collection[str] = ()) -> None:
        """`meant` are names whose other uses show that they are variables."""
        for name, advice in self.lookalikes().items():
            if name not in meant:
                self.type_homes[name].report.warn(
                    self.places[name],
                    f"'{name}' is a type variable here, so any type will do; {advice}",
                )

    def doubt(self, text: Text, scope: Scope) -> None:
        """Keep the names in a wrong declaration from causing errors of their own."""
        home = scope.world.home(text)
        for word in plain_words(text):
            self.doubtful.add(word)
            if word not in ("true", "false") and not is_type_name(word, home):
                self.setdefault(word, BROKEN)
