"""Prints formulas, as Python's operators and calls of an `ods.Math`."""

from __future__ import annotations

from typing import assert_never

from opgen.model import expressions as e
from opgen.model.behaviour import formulas as f
from opgen.model.sorts import BOOL
from opgen.plan.behaviour.computing import MATH, element_name

from ..scopes import Scope
from .expressions import Printer
from .literals import literal
from .precedence import ATOM, BITS, COMPARE, IF, LEVELS, OR, PRODUCT, SUM, Code


def formula(py: Scope, term: f.Term) -> str:
    return _code(py, term).text


def _code(py: Scope, term: f.Term) -> Code:
    match term:
        case f.Element(operand):
            return Code(py.local(element_name(operand)))
        case f.Named(name):
            return Code(py.local(name))
        case f.Stored(attribute):
            stored = f"{py.module.ods}.attribute_of(self, {literal(attribute.name)})"
            return _call(py, "number", stored)
        case f.Fixed(expression):
            code = Printer(py).code(expression)
            is_plain = expression.sort == BOOL or _is_known_integer(expression)
            return code if is_plain else _call(py, "number", code.text)
        case f.Infix(operator, left, right):
            level = BITS if operator == "^" else LEVELS.get(operator, COMPARE)
            # Few readers know how the operators on bits rank.
            first = _code(py, left).at(max(level, SUM))
            second = _code(py, right).at(max(level + 1, SUM))
            return Code(f"{first} {operator} {second}", level)
        case f.Prefix(operator, operand):
            return Code(f"{operator}{_code(py, operand).at(ATOM)}", PRODUCT)
        case f.Apply(function, arguments, settings):
            numbers = [formula(py, each) for each in arguments]
            return _call(py, function, *numbers, *map(Printer(py).text, settings))
        case f.Branch(test, then, otherwise):
            holds = Printer(py).code(test).at(OR)
            text = f"{_code(py, then).at(OR)} if {holds} else {formula(py, otherwise)}"
            return Code(text, IF)
        case _:
            assert_never(term)


def _call(py: Scope, function: str, *arguments: str) -> Code:
    return Code(f"{py.local(MATH)}.{function}({', '.join(arguments)})")


def _is_known_integer(node: e.Expr) -> bool:
    """Anything else may turn out to be a float or an unknown."""
    if isinstance(node, e.Arithmetic | e.Negative):
        return all(map(_is_known_integer, node.children()))
    if isinstance(node, e.Constant):
        return isinstance(node.value, int)
    return isinstance(node, e.Call) and node.function == "width"
