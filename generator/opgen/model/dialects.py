"""A dialect, and what each of its spec files defines."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from .behaviour.interfaces import Attachment, Interface
from .behaviour.passes import Conversion, Pass
from .entries import Definition, Hook, Op
from .kinds import Enum, Kind
from .patterns import Pattern
from .problems import Location, Quote
from .references import Namespace, Ref
from .rewrites import Fragment, RuleSet, Table
from .sorts import Sort

_LONGEST_LISTING = 120


@dataclass(frozen=True)
class TypeSet:
    ref: Ref
    pattern: Pattern

    @property
    def description(self) -> str:
        """What an error calls the set."""
        listed = " | ".join(dict.fromkeys(each.text for each in self.pattern.choices()))
        is_short = len(listed) < _LONGEST_LISTING
        return f"{self.ref.key} ({listed})" if is_short else self.ref.key


@dataclass(frozen=True)
class NamedKind:
    ref: Ref
    kind: Kind


@dataclass(frozen=True)
class Trait:
    name: str
    summary: str


@dataclass(frozen=True)
class Function:
    """A hook that expressions can call."""

    hook: Hook
    summary: str
    arguments: tuple[tuple[str, Sort], ...]
    returns: Sort


@dataclass(frozen=True)
class SpecFile:
    name: str
    location: Location
    summary: str
    enums: tuple[Enum, ...]
    sets: tuple[TypeSet, ...]
    definitions: tuple[Definition, ...]
    kinds: tuple[NamedKind, ...]
    traits: tuple[Trait, ...]
    functions: tuple[Function, ...]
    ops: tuple[Op, ...]
    tables: tuple[Table, ...]
    fragments: tuple[Fragment, ...]
    rule_sets: tuple[RuleSet, ...]
    interfaces: tuple[Interface, ...]
    attachments: tuple[Attachment, ...]
    conversions: tuple[Conversion, ...]
    passes: tuple[Pass, ...]


@dataclass(frozen=True, eq=False)
class Dialect:
    namespace: Namespace
    directory: Path
    summary: str
    description: str
    # Where its hooks are, if not beside its specs.
    hooks_module: Quote | None
    verify_attribute: Hook | None
    # `types` and `attributes`, if undefined ones are kept as text.
    opaque: tuple[str, ...]
    files: tuple[SpecFile, ...]
    # Ops of other dialects that inherit hooks from this one.
    borrowers: tuple[Op, ...] = ()

    @property
    def name(self) -> str:
        return self.namespace.dialect

    @property
    def package(self) -> str:
        return self.namespace.package

    @property
    def ops(self) -> tuple[Op, ...]:
        return tuple(op for file in self.files for op in file.ops)

    @property
    def enums(self) -> tuple[Enum, ...]:
        return tuple(enum for file in self.files for enum in file.enums)

    @property
    def definitions(self) -> tuple[Definition, ...]:
        return tuple(each for file in self.files for each in file.definitions)

    @property
    def functions(self) -> tuple[Function, ...]:
        return tuple(each for file in self.files for each in file.functions)

    @property
    def interfaces(self) -> tuple[Interface, ...]:
        return tuple(each for file in self.files for each in file.interfaces)

    @property
    def attachments(self) -> tuple[Attachment, ...]:
        return tuple(each for file in self.files for each in file.attachments)

    @property
    def passes(self) -> tuple[Pass, ...]:
        return tuple(each for file in self.files for each in file.passes)

    @property
    def hooks(self) -> list[Hook]:
        """Each mention of a hook in this dialect's entries and settings."""
        hooks = [
            hook for entry in (*self.definitions, *self.ops) for hook in entry.hooks
        ]
        hooks += [function.hook for function in self.functions]
        hooks += [each.hook for each in self.passes if each.hook]
        for attachment in self.attachments:
            hooks += [h for each in attachment.implementations for h in each.hooks]
        return [*hooks, self.verify_attribute] if self.verify_attribute else hooks
