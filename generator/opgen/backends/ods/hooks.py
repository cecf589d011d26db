"""The C++ signatures of a dialect's hooks."""

from __future__ import annotations

import string
from collections.abc import Iterator
from dataclasses import dataclass

from opgen.model import formats as f
from opgen.model.dialects import Dialect
from opgen.model.entries import Definition, Entry, Hook, Op
from opgen.model.members import Attribute, Member, Parameter, Region, Value
from opgen.model.references import Namespace
from opgen.plan.syntax.slots import Slot, slot_of

from . import attributes, names
from .behaviour import interfaces
from .checks.needs import function_signature
from .definitions import parsed_type
from .omitted import variable

_RESULT, _OP = "::llvm::LogicalResult", "::mlir::Operation *op"
_OP_PARSER, _OP_PRINTER = "::mlir::OpAsmParser &parser", "::mlir::OpAsmPrinter &printer"
_PARSER, _PRINTER = "::mlir::AsmParser &parser", "::mlir::AsmPrinter &printer"
_OPERAND = "::mlir::OpAsmParser::UnresolvedOperand"
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_"
_PYTHON_ROLES = (
    "methods",
    "class_methods",
    "computes",
    "bytecode",
    "infer",
    "name_arguments",
)
_SUBJECTS = {
    "ops": _OP,
    "types": "::mlir::Type type",
    "attributes": "::mlir::Attribute attribute",
}


@dataclass(frozen=True)
class Signature:
    hook: Hook
    returns: str
    parameters: tuple[str, ...]
    # How an unfilled stub reports itself: through an `op`, a `parser` or `emitError`.
    reporter: str | None = None

    @property
    def name(self) -> str:
        return names.hook_function(self.hook.name)


def signatures(dialect: Dialect) -> list[Signature]:
    """Return the hooks that this dialect's C++ must define, overloads included."""
    found: list[Signature] = []
    for entry in (*dialect.definitions, *dialect.ops, *dialect.borrowers):
        for hook in entry.hooks:
            is_own = hook.home is dialect.namespace
            is_adopted = (
                entry.ref.home is dialect.namespace
                and names.is_compiled_elsewhere(hook.home)
            )
            if not (is_own or is_adopted) or hook.role in _PYTHON_ROLES:
                continue
            if hook.role == "implements":
                found += _of_method(hook, entry)
            else:
                found.append(_signature(hook, entry))
    if check := dialect.verify_attribute:
        attribute = "::mlir::NamedAttribute attribute"
        found.append(Signature(check, _RESULT, (_OP, attribute), "op"))
    for function in dialect.functions:
        returns, arguments = function_signature(function)
        listed = tuple(f"{type} {names.identifier(name)}" for type, name in arguments)
        found.append(Signature(function.hook, returns, listed))
    distinct: dict[object, Signature] = {}
    for each in found:
        types = tuple(p.rstrip(_NAME_CHARACTERS) for p in each.parameters)
        distinct.setdefault((names.hook(each.hook), types), each)
    return list(distinct.values())


def _signature(hook: Hook, entry: Entry) -> Signature:
    if hook.role.startswith("custom_"):
        return _directive(hook, entry)
    if isinstance(entry, Definition):
        return _of_definition(hook, entry)
    if hook.role == "parse":
        state = "::mlir::OperationState &state"
        return Signature(hook, "::mlir::ParseResult", (_OP_PARSER, state), "parser")
    if hook.role == "print":
        return Signature(hook, "void", (_OP_PRINTER, _OP))
    if hook.role == "name_results":
        return Signature(hook, "void", (_OP, "::mlir::OpAsmSetValueNameFn setName"))
    symbols = (
        ["::mlir::SymbolTableCollection &symbols"] if hook.role != "verify" else []
    )
    return Signature(hook, _RESULT, (_OP, *symbols), "op")


def _of_method(hook: Hook, entry: Entry) -> Iterator[Signature]:
    """Yield nothing for an interface that C++ goes without."""
    for each in interfaces.implemented(entry):
        subject = _SUBJECTS[each.interface.subject]
        for method in (x.method for x in each.answers if x.hook == hook):
            listed = map(" ".join, interfaces.arguments(method))
            yield Signature(hook, interfaces.result_type(method), (subject, *listed))


def _of_definition(hook: Hook, entry: Definition) -> Signature:
    base = "::mlir::Type" if entry.is_type else "::mlir::Attribute"
    if hook.role == "parse":
        return Signature(hook, base, (_PARSER,), "parser")
    if hook.role == "print":
        return Signature(hook, "void", (_PRINTER, f"{base} value"))
    emit = "::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError"
    listed = (
        f"{names.parameter_type(p)} {names.declared(p)}" for p in entry.parameters
    )
    return Signature(hook, _RESULT, (emit, *listed), "emitError")


def _directive(hook: Hook, entry: Entry) -> Signature:
    assert entry.format is not None
    elements, is_op = entry.format.all_elements, isinstance(entry, Op)
    customs = (each for each in elements if isinstance(each, f.Custom))
    custom = next(each for each in customs if each.location == hook.location)
    slots = [(slot_of(x), isinstance(x, f.Reference)) for x in custom.arguments]
    home = entry.ref.home
    if hook.role == "custom_print":
        start = (_OP_PRINTER, _OP) if is_op else (_PRINTER,)
        return Signature(hook, "void", (*start, *(printed(s, home) for s, _ in slots)))
    opens_group = any(isinstance(e, f.Group) and e.first is custom for e in elements)
    return Signature(
        hook,
        "::mlir::OptionalParseResult" if opens_group else "::mlir::ParseResult",
        (_OP_PARSER if is_op else _PARSER, *(parsed(s, home, r) for s, r in slots)),
        "parser",
    )


def _arity(slot: Slot) -> str:
    return slot.holds.arity if isinstance(slot.holds, Member) else "variadic"


def parsed(slot: Slot, home: Namespace, is_given: bool = False) -> str:
    """Return the parameter in which the parser of a directive gets or leaves a slot."""
    holds, arity, name = slot.holds, _arity(slot), variable(slot)
    if isinstance(holds, Parameter):
        type = parsed_type(holds)
    elif isinstance(holds, Attribute):
        type = attributes.storage(holds.kind, home)
    elif holds in ("attributes", "properties"):
        type = (
            "::mlir::NamedAttrList"
            if holds == "attributes"
            else "::mlir::OperationState"
        )
    elif isinstance(holds, Region) and holds.is_one:
        type = "::mlir::Region"
    else:
        type = _item(slot)
        if arity == "optional" and not slot.is_type:
            type = f"std::optional<{type}>"
        elif arity == "groups":
            type = f"::llvm::SmallVectorImpl<::llvm::SmallVector<{type}>>"
        elif arity == "variadic" and is_given:
            return f"::llvm::ArrayRef<{type}> {name}"
        elif arity == "variadic":
            type = f"::llvm::SmallVectorImpl<{type}>"
    if type.endswith("*"):
        return f"{type}{name}" if is_given else f"{type}&{name}"
    return f"const {type} &{name}" if is_given else f"{type} &{name}"


def _item(slot: Slot) -> str:
    if slot.is_type:
        return "::mlir::Type"
    if isinstance(slot.holds, Value) or slot.holds == "operands":
        return _OPERAND
    if isinstance(slot.holds, Region) or slot.holds == "regions":
        return "std::unique_ptr<::mlir::Region>"
    return "::mlir::Block *"


def printed(slot: Slot, home: Namespace) -> str:
    """Return the parameter in which the printer of a directive gets a slot."""
    holds, arity = slot.holds, _arity(slot)
    if isinstance(holds, Parameter):
        type = names.parameter_type(holds)
    elif isinstance(holds, Attribute):
        type = attributes.storage(holds.kind, home)
    elif holds in ("attributes", "properties"):
        type = "::mlir::DictionaryAttr"
    elif slot.is_type:
        several = {"variadic": "TypeRange", "groups": "TypeRangeRange"}
        type = f"::mlir::{several.get(arity, 'Type')}"
    elif isinstance(holds, Value) or holds == "operands":
        several = {"variadic": "OperandRange", "groups": "OperandRangeRange"}
        type = f"::mlir::{several.get(arity, 'Value')}"
    elif isinstance(holds, Region) or holds == "regions":
        many = "::llvm::MutableArrayRef<::mlir::Region>"
        type = "::mlir::Region &" if slot.is_one else many
    else:
        type = "::mlir::Block *" if slot.is_one else "::mlir::SuccessorRange"
    return type + ("" if type[-1] in "&*" else " ") + variable(slot)


def directive_hooks(entries: tuple[Entry, ...]) -> Iterator[str]:
    """Yield the hooks that the code of mlir-tblgen calls without a namespace."""
    hooks = (h for e in entries for h in e.hooks_for("custom_parse", "custom_print"))
    yield from dict.fromkeys(map(names.hook, hooks))
