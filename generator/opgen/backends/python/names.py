"""The Python names that spec names get. Programs use them, so they never change."""

from __future__ import annotations

import keyword
import os
import re
from collections.abc import Container, Sequence
from functools import lru_cache
from pathlib import PurePath

from opgen.model.entries import Op
from opgen.model.members import Member, Value
from opgen.model.references import Namespace, Ref, TypeClass
from opgen.model.rewrites import Field, Option
from opgen.model.words import camel_case, snake_case

# Names that generated modules import or that their annotations and bodies use.
MODULE_NAMES = frozenset(
    """ir ods hooks Literal Mapping Iterable Sequence Self Any TYPE_CHECKING annotations
    dialect bool int float str tuple list dict frozenset classmethod len isinstance all any
    zip abs range map object property""".split()
)
# Arguments of generated methods.
_ARGUMENTS = frozenset("self cls p location result_type result_types".split())
# Variables of generated lambdas and comprehensions.
_LOOP_NAMES = frozenset("type each".split())
# Linters refuse these as easy to misread.
_AMBIGUOUS = frozenset("IOl")
# The next two lists are part of spec format 1: a new entry would rename an accessor that
# users call. So ops and types gain features as functions, or under private names.
OP_NAMES = frozenset(
    """attributes availability block clone contains detach discardable erase error
    has_trait location move_after move_before name opcode operands parent properties
    regions replace_all_uses_with results set_operand successors traits verify
    walk""".split()
)
_DEFINITION_NAMES = frozenset(
    "text rank is_static element_count with_element availability".split()
)
_RESERVED = MODULE_NAMES | _ARGUMENTS | _AMBIGUOUS
# A table's row is a named tuple, which has these methods.
_TUPLE_NAMES = ("count", "index")
# The sections whose entries become constants, and what their names end in.
_CONSTANTS = {"rewrites": "", "conversions": "_CONVERSION"}
# The module of a dialect's interfaces, whichever files declare them.
INTERFACES = "_interfaces"


def _escaped(name: str, *reserved: Container[str]) -> str:
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    if name[0] == "_" or name[0].isdigit():
        # A leading underscore is the runtime's, and two would be mangled.
        name = "x" + name
    while keyword.iskeyword(name) or any(name in names for names in reserved):
        name += "_"
    return name


def class_name(key: str) -> str:
    return _escaped(camel_case(key) or "Op", MODULE_NAMES, _AMBIGUOUS)


def global_name(key: str) -> str:
    return _escaped(key, _RESERVED, _LOOP_NAMES)


def local_name(wish: str, *taken: Container[str]) -> str:
    return _escaped(wish, _RESERVED, *taken)


@lru_cache(maxsize=1024)
def module_name(file: str) -> str:
    stem = os.fsencode(PurePath(file).stem).decode(errors="replace")
    return _escaped(stem, {"dialect", "hooks", "ir", "ods", "TYPE_CHECKING"})


def _definition_name(section: str, key: str) -> str:
    is_class = section in ("types", "attributes", "interfaces")
    return class_name(key) if is_class else global_name(key)


@lru_cache(maxsize=64)
def globals_of(home: Namespace) -> frozenset[str]:
    """Return the names at the top of a dialect's modules that a member must not hide.

    Rules and ops are not among them, since a new one must not rename an accessor.
    """
    names = {global_name(package) for package in home.mentions}
    for section, key in home.definitions:
        names.add(_definition_name(section, key))
        if section == "enums":
            names.add(f"{global_name(key)}Attr")
    return frozenset(names)


@lru_cache(maxsize=4096)
def name_of(ref: Ref) -> str:
    if ref.section == "ops":
        return class_name(ref.class_name or ref.key)
    if ref.section == "functions":
        return ref.key
    if ref.section == "methods":
        return method_name(ref.key)
    if ref.section in ("tables", "fragments", "passes", *_CONSTANTS):
        wish = ref.key
        if ref.section in _CONSTANTS:
            wish = ref.key.upper() + _CONSTANTS[ref.section]
        return local_name(wish, ("min", "max", "NamedTuple"), globals_of(ref.home))
    return _definition_name(ref.section, ref.key)


def module_of(ref: Ref) -> str:
    return INTERFACES if ref.section == "interfaces" else module_name(ref.file)


def method_name(name: str) -> str:
    """Return the name of an interface's method, which is the same in every dialect."""
    return local_name(name, OP_NAMES, _DEFINITION_NAMES, ("shape", "element", "type"))


def pass_object(declared: Ref) -> str:
    return f"_PASS_{name_of(declared)}"


def option_arguments(options: Sequence[Option]) -> dict[str, str]:
    names: dict[str, str] = {}
    for option in options:
        names[option.name] = local_name(option.name, ["op"], names.values())
    return names


def stem(cls: TypeClass) -> str:
    """Return a word for a class, to start the names of functions about it."""
    return snake_case(name_of(cls) if isinstance(cls, Ref) else cls.value)


def enum_kind(enum: Ref) -> str:
    """Return the object that makes, parses and prints an enum's attributes."""
    return f"{name_of(enum)}Attr"


def row_class(table: Ref) -> str:
    return class_name(table.key).rstrip("_") + "Row"


@lru_cache(maxsize=4096)
def member_name(name: str, owner: Ref) -> str:
    """Return an accessor's name, with `_` added where it would hide something."""
    inherited = OP_NAMES if owner.section == "ops" else _DEFINITION_NAMES
    return local_name(name, inherited, globals_of(owner.home))


def accessor(member: Member) -> str:
    return member_name(member.name, member.owner)


def column_names(columns: Sequence[Field]) -> dict[str, str]:
    names: dict[str, str] = {}
    for column in columns:
        names[column.name] = local_name(column.name, _TUPLE_NAMES, names.values())
    return names


def type_arguments(op: Op) -> dict[str | Value, str]:
    """Return the constructor's arguments for each `builder` choice and each result."""
    members = (*op.operands, *op.attributes, *op.regions, *op.successors)
    taken = {*map(accessor, members), *globals_of(op.ref.home)}
    names: dict[str | Value, str] = {}
    for argument, _ in op.choices:
        names[argument] = local_name(argument, taken, names.values())
    for result in op.results:
        suffix = "_types" if result.arity == "variadic" else "_type"
        own = local_name(result.name + suffix, taken, names.values())
        names[result] = f"result{suffix}" if len(op.results) == 1 else own
    return names
