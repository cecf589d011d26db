"""What the templates can call. Each filter prints a name or an expression."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, get_args

import jinja2

from opgen.model import kinds
from opgen.model import patterns as p
from opgen.model.entries import Op
from opgen.model.expressions import Expr, Spread
from opgen.model.members import Attribute
from opgen.model.references import BuiltinClass
from opgen.model.sorts import VALUE, VALUES
from opgen.plan.behaviour.computing import ComputeStep
from opgen.plan.build import has_plain_default
from opgen.plan.check.steps import CheckStep
from opgen.plan.rewrite.steps import RewriteStep
from opgen.plan.steps import Target
from opgen.plan.syntax.line_steps import LineStep
from opgen.plan.syntax.parse_steps import ParseStep
from opgen.plan.syntax.print_steps import PrintStep

from ..rendering import new_environment
from . import names
from .code import (
    choices,
    formulas,
    hints,
    literals,
    members,
    parameters,
    parsing,
    printing,
)
from .code import kinds as kind_code
from .code.expressions import Printer
from .modules import Module
from .scopes import Scope

Targets = Target | None | tuple["Targets", ...]


def _target(py: Scope, target: Targets) -> str:
    if isinstance(target, tuple):
        return literals.tuple_of(_target(py, each) for each in target)
    return "_" if target is None else py.local(target.name)


def _is_used(target: Targets) -> bool:
    return (
        any(map(_is_used, target)) if isinstance(target, tuple) else target is not None
    )


def _assign(py: Scope, target: Targets) -> str:
    """Return the left side of an assignment, or nothing if no target is read."""
    if not _is_used(target):
        return ""
    if isinstance(target, tuple):
        return f"{literals.bare_tuple(_target(py, each) for each in target)} = "
    return f"{_target(py, target)} = "


def _wanted(py: Scope, pattern: p.Pattern) -> str:
    """Return what an error says that a pattern asks for."""
    if isinstance(pattern, p.InSet):
        return py.module.ref(pattern.ref)
    if isinstance(pattern, p.Computed):
        return Printer(py).text(pattern.expression)
    return literals.literal(pattern.text)


def _column(py: Scope, column: Expr | Attribute) -> str:
    if isinstance(column, Attribute):
        return f"ods.attribute_of(self, {literals.literal(column.name)})"
    return Printer(py).text(column)


def _nested(statements: str, levels: int = 1) -> str:
    """Return statements for the inside of a block, whose first line is indented already."""
    return statements.strip().replace("\n", "\n" + " " * (4 * levels)) or "pass"


_PLAIN: dict[str, Callable[..., Any]] = {
    "accessor": names.accessor,
    "argument": printing.argument,
    "as_list": members.as_list,
    "bare_tuple": literals.bare_tuple,
    "column_names": names.column_names,
    "comment": literals.comment,
    "constants_hint": formulas.constants_hint,
    "docstring": literals.docstring,
    "literal": literals.literal,
    "member_name": names.member_name,
    "method_name": names.method_name,
    "module_of": names.module_of,
    "name": names.name_of,
    "nested": _nested,
    "next_constants": formulas.next_constants,
    "option_arguments": names.option_arguments,
    "pass_object": names.pass_object,
    "row_class": names.row_class,
    "stem": names.stem,
    "type_arguments": names.type_arguments,
}
# These are given the module, and note what it must import.
_OF_MODULE: dict[str, Callable[..., Any]] = {
    "absent_value": parameters.absent_value,
    "checked": parameters.checked,
    "class_of": Module.class_of,
    "default_value": kind_code.default_value,
    "enum_kind": Module.enum_kind,
    "given": hints.given,
    "hook": Module.hook,
    "interface": Module.interface,
    "interfaces": lambda module, entry: [
        module.interface(each.interface) for each in entry.implementations
    ],
    "kind_object": kind_code.kind_object,
    "library": Module.library,
    "of_method": hints.of_method,
    "of_option": hints.of_option,
    "of_sort": hints.of_sort,
    "parsed": hints.parsed,
    "printed": hints.printed,
    "reach": Module.reach,
    "ref": lambda module, cls: module.ref(cls),
    "result_class": hints.result_class,
    "scalar_type": literals.scalar_type,
    "several": hints.several,
    "stored": hints.stored,
    "plain": lambda module, member: members.plain(module, "self", member).text,
}
# These are given the function's scope.
_OF_SCOPE: dict[str, Callable[..., str]] = {
    "assign": _assign,
    "column": _column,
    "fresh": Scope.fresh,
    "local": Scope.local,
    "slot": Scope.slot,
    "target": _target,
    "wanted": _wanted,
    "expr": lambda py, node: Printer(py).text(node),
    "value": lambda py, node: Printer(py).value(node),
    "fails": lambda py, test: Printer(py).fails(test).text,
    "may_fail": lambda py, test: Printer(py).may_fail(test).text,
    "misfit": lambda py, subject, pattern: Printer(py)
    .tests.misfit(pattern, subject)
    .text,
    "spread": lambda py, items: Printer(py).text(Spread(items, sort=items.sort)),
    "fixed_value": formulas.fixed_value,
    "formula": formulas.formula,
    "overload_row": choices.overload_row,
    "row_test": choices.row_test,
    "type_test": choices.type_test,
    "absent": parsing.absent,
    "chained": parsing.chained,
    "creation_arguments": parsing.creation_arguments,
    "ended": parsing.ended,
    "field_reader": parsing.field_reader,
    "flat": parsing.flat,
    "is_filled": parsing.is_filled,
    "is_next": parsing.is_next,
    "reading": parsing.reading,
    "any_present": printing.any_present,
    "present": printing.is_present,
    "shown": printing.shown,
    "struct_field": printing.struct_field,
    "text": printing.text,
}
_TESTS: dict[str, Callable[..., bool]] = {
    "Op": lambda entry: isinstance(entry, Op),
    "form": lambda value, name: type(value).__name__ == name,
    "has_plain_default": has_plain_default,
    "keyword_argument": lambda name: name.isidentifier() and name != "__debug__",
    "listed": lambda node: node.sort == VALUES,
    "one_item": lambda node: [item.sort for item in node.items] == [VALUE],
    "scalable": lambda cls: cls in (BuiltinClass.VECTOR, BuiltinClass.SHAPED),
    "spelled": kinds.is_spelled,
}


def _with_scope(function: Callable[..., str]) -> Callable[..., str]:
    return jinja2.pass_context(lambda context, *given: function(context["py"], *given))


def _with_module(function: Callable[..., str]) -> Callable[..., str]:
    return jinja2.pass_context(
        lambda context, *given: function(context["py"].module, *given)
    )


def _is_a(form: type) -> Callable[[object], bool]:
    return lambda step: type(step) is form


@cache
def environment(compiled: Path | None) -> jinja2.Environment:
    found = new_environment(compiled)
    found.filters |= _PLAIN
    found.filters |= {name: _with_module(each) for name, each in _OF_MODULE.items()}
    found.filters |= {name: _with_scope(each) for name, each in _OF_SCOPE.items()}
    steps = get_args(
        CheckStep | ComputeStep | LineStep | ParseStep | PrintStep | RewriteStep
    )
    found.tests |= _TESTS | {step.__name__: _is_a(step) for step in steps}
    return found
