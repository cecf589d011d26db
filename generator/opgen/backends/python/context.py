"""What one generated module refers to, from which its imports follow."""

from __future__ import annotations

from opgen import ir
from opgen.model.entries import Dialect
from opgen.model.expressions import Ref

from . import names as python_names
from .source import Locals, literal

_STANDARD = {"Iterable": "collections.abc", "Mapping": "collections.abc", "Sequence": "collections.abc",
             "Literal": "typing", "NamedTuple": "typing", "Self": "typing"}  # fmt: skip


class Context:
    def __init__(self, dialect: Dialect, module: str) -> None:
        self.dialect, self.module = dialect, module
        self.standard: dict[str, set[str]] = {}
        self.own: dict[str, set[str]] = {}
        # Modules of this dialect that are imported whole, with the name each gets.
        self.siblings: dict[str, str] = {}
        # Other dialects by package, and whether each is bundled.
        self.others: dict[str, bool] = {}
        self.uses_hooks = False
        # Module constants by name, in order of first use.
        self.constants: dict[str, str] = {}

    def ref(self, ref: Ref) -> str:
        if not ref.package:
            return f"ir.{ref.name}"
        if not self.is_own(ref):
            self.others[ref.package] = ref.is_bundled
            return f"{python_names.global_name(ref.package)}.{ref.name}"
        if ref.module != self.module:
            self.own.setdefault(ref.module, set()).add(ref.name)
        return ref.name

    def sibling(self, module: str) -> str:
        is_taken = module in (*self.dialect.globals, "min", "max")
        name = f"_{module}" if is_taken else python_names.global_name(module)
        return self.siblings.setdefault(module, name)

    def top_level_names(self) -> list[str]:
        """Return what rules refer to beyond the globals, so that no local hides it."""
        own = next(m for m in self.dialect.modules if m.name == self.module)
        return [
            *(python_names.global_name(module.name) for module in self.dialect.modules),
            *(op.ref.name for op in own.ops),
            *(fragment.ref.name for fragment in own.fragments),
            *(name for t in own.tables for name in (t.ref.name, t.row_class)),
        ]

    def is_own(self, ref: Ref) -> bool:
        return ref.package == self.dialect.package and not ref.is_bundled

    def name(self, name: str) -> str:
        """Return a name from the standard library."""
        self.standard.setdefault(_STANDARD[name], set()).add(name)
        return name

    def hook(self, ref: Ref) -> str:
        if self.is_own(ref):
            self.uses_hooks = True
            return f"hooks.{ref.name}"
        package = self.ref(ref).partition(".")[0]
        return f"{self.constant(f'_{package.upper()}_HOOKS', f'ods.hooks_of({package})')}.{ref.name}"

    def constant(self, wish: str, code: str) -> str:
        """Return the name of a module constant that holds `code`."""
        name = wish
        while self.constants.setdefault(name, code) != code:
            name += "_"
        return name

    def locals(self, *taken: str) -> Locals:
        return Locals([*self.dialect.globals, *taken])


def exact_type(text: str) -> str:
    """Return the code for a builtin scalar type."""
    if text in ir.__all__:
        return f"ir.{text}"
    type = ir.parse_type(text)
    if not isinstance(type, ir.IntegerType):
        return f"ir.FloatType({literal(text)})"
    sign = "" if type.signedness == "signless" else f", {literal(type.signedness)}"
    return f"ir.IntegerType({type.width}{sign})"
