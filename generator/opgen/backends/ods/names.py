"""The C++ and TableGen names that spec names get."""

from __future__ import annotations

import re

from opgen.model import kinds as k
from opgen.model.entries import Hook
from opgen.model.kinds import Atom, Enum, Kind
from opgen.model.members import Attribute, Member, Parameter
from opgen.model.references import Namespace, Ref, TypeClass
from opgen.model.words import camel_case

_SUFFIXES = {"ops": "Op", "types": "Type", "attributes": "Attr"}
KEYWORDS = frozenset("""
    alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char
    char8_t char16_t char32_t class co_await co_return co_yield compl concept const
    const_cast consteval constexpr constinit continue decltype default delete do double
    dynamic_cast else enum errno explicit export extern false float for friend goto if
    inline int linux long mutable namespace new noexcept not not_eq nullptr operator or
    or_eq private protected public register reinterpret_cast requires return short signed
    sizeof static static_assert static_cast struct switch template this thread_local throw
    true try typedef typeid typename union unix unsigned using virtual void volatile
    wchar_t while xor xor_eq DOMAIN EOF INFINITY NAN NULL OVERFLOW UNDERFLOW
    """.split())
# The code that mlir-tblgen writes needs these, as variables or behind `get`.
_OF_OPS = frozenset("""
    attributes context loc odsBuilder odsState operation properties resultTypes
    """.split())
_OF_VALUES = _OF_OPS | {"type", "parser", "regions", "successors"}
_OF_PARAMETERS = frozenset("context dialect emitError impl mnemonic checked".split())
# Ops, types, attributes or interfaces have these already.
_OF_CLASSES = frozenset("""
    build classof clone create dump emitError erase fold get getChecked getContext getImpl
    getLoc getMnemonic getOperation getProperties getType mnemonic name parse print verify
    verifyRegions walk
    """.split())
_OF_METHODS = frozenset("attribute impl op tablegen_opaque_val type".split())
_ATOMS = {
    Atom.INT: "int64_t",
    Atom.FLOAT: "::opgen::Real",
    Atom.BOOL: "bool",
    Atom.STR: "::llvm::StringRef",
    Atom.KEYWORD: "::llvm::StringRef",
    Atom.VERBATIM: "::llvm::StringRef",
    Atom.SHAPE: "::llvm::ArrayRef<int64_t>",
}
_HANDLES = ("::mlir::Type", "::mlir::Attribute")


def identifier(text: str) -> str:
    name = re.sub(r"\W", "_", text, flags=re.ASCII)
    if name in KEYWORDS:
        return f"{name}_"
    return f"X{name}" if not name or name[0].isdigit() else name


def stem(home: Namespace) -> str:
    """Return what the dialect's files and its records start with."""
    return identifier(camel_case(home.package))


def namespace(home: Namespace) -> str:
    given = home.native.namespace.removeprefix("::")
    return f"::{given}" if given else f"::mlir::{identifier(home.dialect)}"


def dialect_class(home: Namespace) -> str:
    return home.native.name or f"{stem(home)}Dialect"


def is_compiled_elsewhere(home: Namespace) -> bool:
    return home.is_bundled or bool(home.native.header)


def headers(home: Namespace) -> list[str]:
    """Return what another dialect includes."""
    return home.native.header.split() or [f"{stem(home)}.h"]


def class_of(ref: Ref) -> str:
    """Return the class of an op, a type or an attribute, or the `enum class`."""
    if ref.native.name:
        return ref.native.name
    name = identifier(ref.class_name or camel_case(ref.key))
    suffix = _SUFFIXES.get(ref.section, "")
    # mlir-tblgen would take what stands before an underscore for the dialect.
    name = name.replace("_", "") if suffix else name
    return name if name.endswith(suffix) and name != suffix else name + suffix


def qualified(ref: Ref) -> str:
    return f"{namespace(ref.home)}::{class_of(ref)}"


def enum_attribute_class(ref: Ref) -> str:
    return ref.native.attribute or f"{class_of(ref)}Attr"


def enum_attribute(enum: Enum) -> str:
    return f"{namespace(enum.ref.home)}::{enum_attribute_class(enum.ref)}"


def record(ref: Ref, user: Namespace, name: str = "") -> str:
    """Return the TableGen record by which the dialect `user` knows an entry."""
    origin = "" if ref.home is user else stem(ref.home)
    return f"{stem(user)}_{origin}{name or class_of(ref)}"


def declared(member: Member) -> str:
    """Return what follows `$` in TableGen."""
    if isinstance(member, Attribute):
        taken = _OF_PARAMETERS if isinstance(member, Parameter) else _OF_OPS
    else:
        taken = _OF_VALUES
    name = identifier(member.name)
    return f"{name}_" if name in taken else name


def _camel(name: str) -> str:
    return re.sub(r"_([a-z])", lambda found: found[1].upper(), name)


def getter(member: Member) -> str:
    """Return the accessor that mlir-tblgen writes. An attribute also has one with `Attr`."""
    name = _camel(declared(member))
    usual = f"get{name[0].upper()}{name[1:]}"
    return dict(member.owner.native.getters).get(member.name, usual)


def getter_of(parameter: str, owner: TypeClass | None = None) -> str:
    """Like `getter`, for a parameter that is known by its name and its type's `Ref`."""
    name = identifier(parameter)
    name = _camel(f"{name}_" if name in _OF_PARAMETERS else name)
    given = dict(owner.native.getters) if isinstance(owner, Ref) else {}
    return given.get(parameter, f"get{name[0].upper()}{name[1:]}")


def method(name: str) -> str:
    """Return what an interface's method is called."""
    usual = identifier(_camel(name))
    return f"{usual}_" if usual in _OF_CLASSES else usual


def argument(name: str) -> str:
    usual = identifier(name)
    return f"{usual}_" if usual in _OF_METHODS else usual


def hook_function(name: str) -> str:
    return identifier(_camel(name))


def hook(hook: Hook) -> str:
    return f"{namespace(hook.home)}::hooks::{hook_function(hook.name)}"


def _type(kind: Kind) -> str:
    if isinstance(kind, k.ListKind):
        return f"::llvm::ArrayRef<{_type(kind.element)}>"
    if isinstance(kind, k.AtomKind) and kind.atom in _ATOMS:
        return _ATOMS[kind.atom]
    if isinstance(kind, k.EnumKind):
        return qualified(kind.enum.ref)
    return _HANDLES[0] if isinstance(kind, k.TypeKind) else _HANDLES[1]


def parameter_type(parameter: Attribute) -> str:
    """Return the C++ type in which `get` and `verify` take a parameter."""
    type = _type(parameter.kind)
    return type if parameter.has_value or type in _HANDLES else f"std::optional<{type}>"
