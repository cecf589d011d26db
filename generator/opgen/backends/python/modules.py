"""What one generated module refers to, from which its imports follow."""

from __future__ import annotations

from itertools import chain, count

from opgen.model.behaviour.interfaces import Interface
from opgen.model.dialects import Dialect
from opgen.model.entries import Hook
from opgen.model.references import BuiltinClass, Namespace, Ref, TypeClass

from ..interface import Target
from . import names

_STANDARD = {
    "Any": "typing",
    "Iterable": "collections.abc",
    "Literal": "typing",
    "Mapping": "collections.abc",
    "NamedTuple": "typing",
    "Self": "typing",
    "Sequence": "collections.abc",
}
_BUILTIN_CLASSES = {
    BuiltinClass.INTEGER: "IntegerType",
    BuiltinClass.FLOAT: "FloatType",
    BuiltinClass.TENSOR: "TensorType",
    BuiltinClass.VECTOR: "VectorType",
    BuiltinClass.MEMREF: "MemRefType",
    BuiltinClass.SHAPED: "ShapedType",
    BuiltinClass.COMPLEX: "ComplexType",
    BuiltinClass.TUPLE: "TupleType",
    BuiltinClass.FUNCTION: "FunctionType",
}


class Module:
    """Each method returns code, and notes the import that this code needs."""

    def __init__(self, dialect: Dialect, name: str, target: Target) -> None:
        self.dialect, self.name, self.target = dialect, name, target
        self.uses_ir = self.uses_ods = self.uses_hooks = self.uses_passes = False
        # Imported names, by the module of the standard library or of this dialect.
        self.standard: dict[str, set[str]] = {}
        self.own: dict[str, set[str]] = {}
        # Modules of this dialect that are imported whole, with the name each gets.
        self.siblings: dict[str, str] = {}
        self.interfaces: set[str] = set()
        self._private: set[str] = set()
        self.others: dict[str, Namespace] = {}
        # Module constants by name, in order of first use.
        self.constants: dict[str, str] = {}

    @property
    def ir(self) -> str:
        self.uses_ir = True
        return "ir"

    @property
    def ods(self) -> str:
        self.uses_ods = True
        return "ods"

    @property
    def passes(self) -> str:
        self.uses_passes = True
        return "_passes"

    def private(self, wish: str) -> str:
        """Return a new name for a function that nothing imports."""
        numbered = (f"_{wish}_{number}" for number in count(2))
        name = next(n for n in chain([f"_{wish}"], numbered) if n not in self._private)
        self._private.add(name)
        return name

    def interface(self, interface: Interface) -> str:
        ref = interface.ref
        return f"{self.ir}.{interface.name}" if ref is None else self.ref(ref)

    def class_of(self, cls: TypeClass) -> str:
        is_op = isinstance(cls, Ref) and cls.section == "ops"
        return self.reach(cls) if isinstance(cls, Ref) and is_op else self.ref(cls)

    def library(self, name: str) -> str:
        self.standard.setdefault(_STANDARD[name], set()).add(name)
        return name

    def is_own(self, home: Namespace) -> bool:
        return home is self.dialect.namespace

    def ref(self, ref: TypeClass) -> str:
        if isinstance(ref, BuiltinClass):
            return f"{self.ir}.{_BUILTIN_CLASSES[ref]}"
        return self._imported(names.name_of(ref), ref)

    def enum_kind(self, enum: Ref) -> str:
        return self._imported(names.enum_kind(enum), enum)

    def _imported(self, name: str, ref: Ref) -> str:
        if not self.is_own(ref.home):
            return f"{self._package(ref.home)}.{name}"
        module = names.module_of(ref)
        if module == self.name:
            return name
        if self.name == names.INTERFACES:
            # The module that defines it may be waiting for the interfaces.
            return f"{self._sibling(module, ref.home)}.{name}"
        if module == names.INTERFACES:
            self.interfaces.add(name)
        else:
            self.own.setdefault(module, set()).add(name)
        return name

    def _package(self, home: Namespace) -> str:
        self.others[home.package] = home
        return names.global_name(home.package)

    def reach(self, ref: Ref) -> str:
        """Return an op's class, a fragment or a table.

        Those of a sibling module are reached through it, since names of ops may repeat and
        the two modules may import each other.
        """
        name, module = names.name_of(ref), names.module_of(ref)
        if not self.is_own(ref.home):
            is_exported = not ref.has_prefix and ref.section in ("ops", "tables")
            path = name if is_exported else f"{module}.{name}"
            return f"{self._package(ref.home)}.{path}"
        if module == self.name:
            return name
        return f"{self._sibling(module, ref.home)}.{name}"

    def _sibling(self, module: str, home: Namespace) -> str:
        is_taken = module in (*names.globals_of(home), "min", "max")
        alias = f"_{module}" if is_taken else names.global_name(module)
        return self.siblings.setdefault(module, alias)

    def hook(self, hook: Hook | Ref) -> str:
        name = hook.name if isinstance(hook, Hook) else hook.key
        if self.is_own(hook.home):
            self.uses_hooks = True
            return f"hooks.{name}"
        package = self._package(hook.home)
        code = f"{self.ods}.hooks_of({package})"
        return f"{self.constant(f'_{package.upper()}_HOOKS', code)}.{name}"

    def constant(self, wish: str, code: str) -> str:
        """Return the name of a module constant that holds `code`."""
        name = wish
        while self.constants.setdefault(name, code) != code:
            name += "_"
        return name

    def is_linked(self, home: Namespace) -> bool:
        """Whether another dialect has no plain import statement, so `_links` must find it."""
        is_plain = (
            self.target.package and names.global_name(home.package) == home.package
        )
        return not home.is_bundled and not is_plain

    def imported_dialects(self) -> list[tuple[str | None, str]]:
        """Return the dialects that have a plain import, each behind its parent package."""
        return [
            ("opgen.dialects" if home.is_bundled else self.target.package, package)
            for package, home in sorted(self.others.items())
            if not self.is_linked(home)
        ]

    def linked_names(self) -> list[str]:
        linked = [p for p, home in self.others.items() if self.is_linked(home)]
        found = [names.global_name(package) for package in linked]
        return sorted([*found, "hooks"] if self.uses_hooks else found)
