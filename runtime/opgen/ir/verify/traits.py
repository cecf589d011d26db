"""What the builtin traits demand of an op."""

from __future__ import annotations

from collections.abc import Callable

from ..builtin.attributes import ArrayAttr, DictionaryAttr, StringAttr, TypeAttr
from ..builtin.types import FunctionType, ShapedType, Type, VectorType, types_text
from ..core.dialects import find_dialect
from ..core.layout import counted
from ..core.operation import Attributes, Operation, UnregisteredOp
from ..support.errors import Error
from ..support.strings import shorten


def function_type(op: Operation) -> FunctionType | None:
    found = op.properties.get("function_type")
    if isinstance(found, TypeAttr) and isinstance(found.value, FunctionType):
        return found.value
    return None


def check_dialect_attributes(
    op: Operation, entries: Attributes, type: Type | None
) -> None:
    """Let the dialect that a name starts with judge the attribute."""
    for name, value in entries.items():
        prefix, dot, _ = name.partition(".")
        dialect = find_dialect(prefix) if dot else None
        if dialect is not None and dialect._verify_attribute is not None:
            dialect._verify_attribute(op, name, value, type)


def _need_prefixes(entries: Attributes, what: str) -> None:
    for name in entries:
        if "." not in name:
            raise Error(
                f"{what} '{shorten(name)}' needs a dialect prefix, as in 'my.name'"
            )


def _terminator(op: Operation) -> None:
    if op._next is not None:
        raise Error("must be the last op of its block")


def _symbol(op: Operation) -> None:
    if "sym_name" not in op.properties:
        return
    visibility = op.attributes.get("sym_visibility", StringAttr("public"))
    if str(visibility) not in ('"public"', '"private"', '"nested"'):
        raise Error(
            f"visibility is public, private or nested, not {shorten(visibility)}"
        )
    if "function" in op.traits and not op.regions[0].blocks:
        if str(visibility) == '"public"':
            raise Error("has no body, so it must be private or nested")
    parent = op.parent
    if parent is not None and not isinstance(parent, UnregisteredOp):
        if "symbol_table" not in parent.traits:
            raise Error(f"defines a symbol, but {parent.name} is not a symbol table")


def _single_block(op: Operation) -> None:
    if any(len(region.blocks) > 1 for region in op.regions):
        raise Error("each region holds at most one block")


def _no_region_arguments(op: Operation) -> None:
    if any(region.arguments for region in op.regions):
        raise Error("its regions take no arguments")


def _prefixed_attributes(op: Operation) -> None:
    _need_prefixes(op.discardable, "the attribute")


def _function(op: Operation) -> None:
    type = function_type(op)
    if type is None:
        raise Error("function_type must be a function type")
    for name, types in (("arg_attrs", type.inputs), ("res_attrs", type.results)):
        array = op.properties.get(name)
        if not isinstance(array, ArrayAttr):
            continue
        if len(array.elements) != len(types):
            raise Error(f"{name} needs {counted(len(types), 'element')}")
        for entry, value_type in zip(array, types, strict=True):
            if not isinstance(entry, DictionaryAttr):
                raise Error(f"{name} holds dictionaries, not {shorten(entry)}")
            _need_prefixes(entry.entries, "the argument or result attribute")
            check_dialect_attributes(op, entry.entries, value_type)
    arguments = tuple(argument.type for argument in op.regions[0].arguments)
    if op.regions[0].blocks and arguments != type.inputs:
        raise Error(
            f"its body takes ({shorten(types_text(arguments))}), but its type is {shorten(type)}"
        )


def _returns(op: Operation) -> None:
    parent = op.parent
    while parent is not None and "function" not in parent.traits:
        parent = parent.parent
    type = None if parent is None else function_type(parent)
    if parent is None or type is None:
        raise Error("must be inside a function")
    given = tuple(operand.type for operand in op.operands)
    if given != type.results:
        wanted = shorten(types_text(type.results), 400)
        raise Error(
            f"gives ({shorten(types_text(given), 400)}), but {parent.name} declares ({wanted})"
        )


def _elementwise(op: Operation) -> None:
    """Containers are of one kind and compatible shapes, and in all results or none."""
    for value in op.operands + op.results:
        if isinstance(value.type, ShapedType):
            break
    else:
        return
    operands = [v.type for v in op.operands if isinstance(v.type, ShapedType)]
    results = [v.type for v in op.results if isinstance(v.type, ShapedType)]
    if not operands or len(results) != len(op.results):
        raise Error("its results must be shaped exactly when an operand is")
    known: tuple[int | None, ...] | None = None
    for each in dict.fromkeys(operands + results):
        first = operands[0]
        fits = type(each) is type(first)
        if isinstance(each, VectorType) and isinstance(first, VectorType):
            fits = each.scalable == first.scalable
        if each.shape is not None:
            pairs = list(
                zip(each.shape if known is None else known, each.shape, strict=False)
            )
            fits &= known is None or len(known) == len(each.shape)
            fits &= all(a is None or b is None or a == b for a, b in pairs)
            known = tuple(b if a is None else a for a, b in pairs)
        if not fits:
            raise Error(f"{shorten(first)} and {shorten(each)} differ in shape")


_CHECKS: dict[str, Callable[[Operation], None]] = {
    "terminator": _terminator,
    "single_block": _single_block,
    "no_region_arguments": _no_region_arguments,
    "symbol": _symbol,
    "prefixed_attributes": _prefixed_attributes,
    "function": _function,
    "returns": _returns,
}


def checks_of(cls: type[Operation]) -> list[Callable[[Operation], None]]:
    checks: list[Callable[[Operation], None]] = []
    if "elementwise" in cls.traits and not cls._has_one_type:
        checks.append(_elementwise)
    if not cls.traits.isdisjoint(_CHECKS):
        checks += [check for trait, check in _CHECKS.items() if trait in cls.traits]
    return checks


def check_placement(op: Operation) -> None:
    if not op._parents and not op._ancestors:
        return
    parent = op.parent
    if op._parents and (parent is None or parent.name not in op._parents):
        raise Error(f"must be directly inside {' or '.join(op._parents)}")
    if op._ancestors:
        # A symbol table opens a new scope, so the search stops there.
        while parent is not None and parent.name not in op._ancestors:
            parent = None if "symbol_table" in parent.traits else parent.parent
        if parent is None:
            raise Error(f"must be inside {' or '.join(op._ancestors)}")
