"""Which interfaces exist in C++, and the signatures of their methods."""

from __future__ import annotations

from collections.abc import Iterator

from opgen.model.behaviour.interfaces import (
    YIELD,
    Implementation,
    Interface,
    Method,
    MethodSort,
)
from opgen.model.entries import Entry
from opgen.model.problems import Problem
from opgen.model.sorts import ATTRIBUTE, BOOL, INT, STR, TYPE, VALUE, ListOf

from .. import names

# As in `OpInterface` and `DeclareAttrInterfaceMethods`.
KINDS = {"ops": "Op", "types": "Type", "attributes": "Attr"}
_TYPES: dict[MethodSort, str] = {
    INT: "int64_t",
    "float": "double",
    BOOL: "bool",
    STR: "::llvm::StringRef",
    TYPE: "::mlir::Type",
    VALUE: "::mlir::Value",
    ATTRIBUTE: "::mlir::Attribute",
}


def is_declared(interface: Interface, user: Entry) -> bool:
    """Whether opgen writes its C++, and so knows the signatures."""
    if interface.ref is None:
        return interface is YIELD
    home = interface.ref.home
    return home is user.ref.home or not names.is_compiled_elsewhere(home)


def implemented(entry: Entry) -> list[Implementation]:
    return [x for x in entry.implementations if is_declared(x.interface, entry)]


def record(interface: Interface) -> str:
    ref = interface.ref
    return names.record(ref, ref.home) if ref else f"Opgen_{interface.name}"


def traits(entry: Entry) -> Iterator[str]:
    for each in implemented(entry):
        kind, name = KINDS[each.interface.subject], record(each.interface)
        own = ", ".join(f'"{names.method(x.method.name)}"' for x in each.answers)
        yield f"Declare{kind}InterfaceMethods<{name}, [{own}]>" if own else name


def held_type(sort: MethodSort) -> str:
    """Return the type that owns a value of the sort."""
    if isinstance(sort, ListOf):
        return f"::llvm::SmallVector<{held_type(sort.element)}>"
    return _TYPES[sort]


def passed_type(sort: MethodSort) -> str:
    if isinstance(sort, ListOf):
        return f"::llvm::ArrayRef<{held_type(sort.element)}>"
    return _TYPES[sort]


def result_type(method: Method) -> str:
    """A method fails where Python raises an error, as for a size that is dynamic."""
    return f"::mlir::FailureOr<{held_type(method.returns)}>"


def arguments(method: Method) -> list[tuple[str, str]]:
    """Return the type and the name of each."""
    return [(passed_type(sort), names.argument(x)) for x, sort in method.arguments]


def default_name(method: Method) -> str:
    """Return the static member of the interface that holds a method's default."""
    name = names.method(method.name)
    return f"default{name[0].upper()}{name[1:]}"


def method_clashes(entry: Entry) -> Iterator[Problem]:
    taken = {names.getter(member): member.name for member in entry.members}
    for each in implemented(entry):
        for method in each.interface.methods:
            name = names.method(method.name)
            if name in taken:
                message = f"'{taken[name]}' and '{method.name}' are both {name} in C++"
                yield Problem(each.location, f"{message}; rename one")
            taken[name] = method.name
