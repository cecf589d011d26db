"""The dialects that the parser knows, and how it finds more."""

from __future__ import annotations

import importlib
import os
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ..support.errors import Error, suggestion
from .operation import Operation, UnregisteredOp

if TYPE_CHECKING:
    from ..builtin.attribute import Attribute
    from ..builtin.types import Type

    AttributeCheck = Callable[[Operation, str, Attribute, Type | None], None]

ENTRY_POINT_GROUP = "opgen.dialects"
_BUNDLED = "opgen.dialects"


class Dialect:
    """What a generated package defines.

    `ops`, `types`, `attributes`, `rewrites` and `passes` map each name to `module:object`
    within `package`, so that a module is imported only when the input needs it.
    """

    def __init__(
        self,
        name: str,
        package: str,
        *,
        ops: Mapping[str, str] | None = None,
        types: Mapping[str, str] | None = None,
        attributes: Mapping[str, str] | None = None,
        rewrites: Mapping[str, str] | None = None,
        passes: Mapping[str, str] | None = None,
        canonical: tuple[str, ...] = (),
        constants: tuple[str, ...] = (),
        casts: tuple[str, ...] = (),
        verify_attribute: AttributeCheck | None = None,
        opaque: tuple[str, ...] = (),
        traits: tuple[str, ...] | None = None,
    ) -> None:
        self.name, self.package = name, package
        self.ops, self.types = ops or {}, types or {}
        self.attributes, self.rewrites = attributes or {}, rewrites or {}
        self.passes = passes or {}
        # The sets of rules that canonicalize.
        self._canonical = canonical
        # The mnemonics of the ops with the traits `constant` and `cast`.
        self._constants, self._casts = constants, casts
        self._verify_attribute = verify_attribute
        # `types` and `attributes`, if undefined ones are kept as text.
        self._opaque = opaque
        # Their full names; None in a package that was generated without the list.
        self._traits = traits
        self._modules: dict[str, ModuleType] = {}
        self._classes: dict[str, type[Operation]] = {}

    def _load(self, place: str | None) -> Any:
        if place is None:
            return None
        module, _, name = place.partition(":")
        if module not in self._modules:
            self._modules[module] = importlib.import_module(f".{module}", self.package)
        return getattr(self._modules[module], name)

    def op_class(self, name: str) -> type[Operation] | None:
        """Return the class of the op with this full name."""
        found = self._classes.get(name)
        if found is None:
            prefix, _, mnemonic = name.partition(".")
            found = self._load(self.ops.get(mnemonic)) if prefix == self.name else None
            if found is not None:
                self._classes[name] = found
        return found

    def __repr__(self) -> str:
        return f"<dialect {self.name} from {self.package}>"


_registered: dict[str, Dialect] = {}
# With those that another has displaced, whose ops may still be in use.
loaded: list[Dialect] = []
_unregistered_ops: dict[str, type[Operation]] = {}
_offered: dict[str, str] | None = None


def register(dialect: Dialect, *, replace: bool = False) -> None:
    """Make the parser use `dialect`. A bundled one displaces another only if told."""
    if dialect not in loaded:
        loaded.append(dialect)
    if dialect.package.startswith(_BUNDLED + ".") and not replace:
        _registered.setdefault(dialect.name, dialect)
    else:
        _registered[dialect.name] = dialect


def _bundled_names() -> list[str]:
    return sorted(
        name
        for directory in importlib.import_module(_BUNDLED).__path__
        if os.path.isdir(directory)
        for name in os.listdir(directory)
        if os.path.isfile(os.path.join(directory, name, "__init__.py"))
    )


def _offered_packages() -> dict[str, str]:
    """Reading entry points is slow, so it waits for a name that is not reserved."""
    global _offered
    if _offered is None:
        from importlib.metadata import entry_points

        _offered = {e.name: e.module for e in entry_points(group=ENTRY_POINT_GROUP)}
    return _offered


_bundled = frozenset(_bundled_names())


def is_reserved(name: str) -> bool:
    """Tell whether the bundled dialect of this name comes before an installed one."""
    return name in importlib.import_module(_BUNDLED)._RESERVED_NAMES


def find_dialect(name: str) -> Dialect | None:
    """Return a dialect that is loaded, offered by an installed package, or bundled."""
    if name not in _registered:
        package = None if is_reserved(name) else _offered_packages().get(name)
        if package is None and name in _bundled:
            package = f"{_BUNDLED}.{name}"
        if package is None:
            return None
        try:
            register(importlib.import_module(package).dialect)
        except (ImportError, AttributeError) as error:
            raise Error(
                f"cannot load the dialect '{name}' from {package}: {error}"
            ) from None
    return _registered.get(name)


def dialect_of(op: Operation) -> Dialect | None:
    """Return the dialect whose package defines the op, even if another has displaced it."""
    package = type(op).__module__.rpartition(".")[0]
    return next((each for each in reversed(loaded) if each.package == package), None)


def dialect_names() -> list[str]:
    """Return the name of every dialect that `find_dialect` can find."""
    return sorted({*_registered, *_bundled, *_offered_packages()})


def op_class(name: str, allow_unregistered: bool = False) -> type[Operation]:
    prefix, _, mnemonic = name.partition(".")
    dialect = _registered.get(prefix) or find_dialect(prefix)
    if dialect is not None:
        found = dialect._classes.get(name) or dialect.op_class(name)
        if found is None and not allow_unregistered:
            hint = suggestion(mnemonic, dialect.ops)
            raise Error(f"the dialect '{prefix}' has no op '{mnemonic[:100]}'{hint}")
        if found is not None:
            return found
    elif not allow_unregistered:
        raise unknown_dialect(prefix)
    if name not in _unregistered_ops:
        made = type(
            "UnregisteredOp", (UnregisteredOp,), {"__slots__": (), "name": name}
        )
        _unregistered_ops.setdefault(name, made)
    return _unregistered_ops[name]


def unknown_dialect(name: str) -> Error:
    hint = suggestion(name, dialect_names())
    advice = "; load it, or allow unregistered dialects and use the generic form"
    return Error(f"unknown dialect '{name[:100]}'{hint or advice}")
