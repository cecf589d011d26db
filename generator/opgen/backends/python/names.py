"""The Python names that spec names get."""

from __future__ import annotations

import keyword
import re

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
# The next two lists are part of spec format 1: a new entry would rename an accessor that
# users call. So ops and types gain features as functions, or under private names.
_OP_NAMES = frozenset(
    """attributes availability block clone contains detach discardable erase error
    has_trait location move_after move_before name opcode operands parent properties
    regions replace_all_uses_with results set_operand successors traits verify
    walk""".split()
)
_DEFINITION_NAMES = frozenset(
    "text rank is_static element_count with_element availability".split()
)
# Linters refuse these as easy to misread.
_AMBIGUOUS = frozenset("IOl")


def _escaped(name: str, *reserved: frozenset[str] | set[str]) -> str:
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    if name[0] == "_" or name[0].isdigit():
        # A leading underscore is the runtime's, and two would be mangled.
        name = "x" + name
    while keyword.iskeyword(name) or any(name in names for names in reserved):
        name += "_"
    return name


def class_name(key: str) -> str:
    """`mulsi_extended` becomes `MulsiExtended`; a capitalized name stays as it is."""
    parts = re.split(r"[._$]+" if key[0].islower() else r"[.$]+", key)
    return _escaped(
        "".join(part[:1].upper() + part[1:] for part in parts) or "Op",
        MODULE_NAMES,
        _AMBIGUOUS,
    )


def global_name(key: str) -> str:
    return _escaped(key, MODULE_NAMES, _ARGUMENTS, _AMBIGUOUS, _LOOP_NAMES)


def member_name(name: str, taken: set[str], *, of_op: bool) -> str:
    """Return the accessor's name, with `_` added where it would hide something."""
    inherited = _OP_NAMES if of_op else _DEFINITION_NAMES
    return _escaped(name, MODULE_NAMES, _ARGUMENTS, _AMBIGUOUS, inherited, taken)


def local_name(name: str, taken: set[str]) -> str:
    return _escaped(name, MODULE_NAMES, _ARGUMENTS, _AMBIGUOUS, taken)


def rule_name(name: str) -> str:
    """Return what rules call a member: its name, or `in_` for a keyword such as `in`."""
    return re.sub(r"\W", "_", name) + "_" * keyword.iskeyword(name)


def module_name(stem: str) -> str:
    return _escaped(stem, {"dialect", "hooks", "ir", "ods", "TYPE_CHECKING"})


def row_class(table: str) -> str:
    return class_name(table).rstrip("_") + "Row"


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()
