"""Prints formulas, as Python's operators and calls of an `ods.Math`."""

from __future__ import annotations

from typing import assert_never

from opgen.ir.support.floats import FORMATS
from opgen.model import expressions as e
from opgen.model import patterns as p
from opgen.model.behaviour import formulas as f
from opgen.model.entries import Op
from opgen.model.members import Value
from opgen.model.references import BuiltinClass
from opgen.model.sorts import BOOL
from opgen.model.vocabulary import SHAPED
from opgen.plan.behaviour.computing import MATH, element_name

from ..names import accessor
from ..scopes import Scope
from .expressions import Printer
from .literals import literal
from .precedence import ATOM, BITS, COMPARE, IF, LEVELS, OR, PRODUCT, SUM, Code


def formula(py: Scope, term: f.Term, op: Op) -> str:
    return _code(_printer(py, op), term).text


def fixed_value(py: Scope, expression: e.Expr, op: Op) -> str:
    return _printer(py, op).value(expression)


def _printer(py: Scope, op: Op) -> Printer:
    values = (*op.operands, *op.results)
    return Printer(py, {each.variable: f"self.{accessor(each)}" for each in values})


def _code(fixed: Printer, term: f.Term) -> Code:
    py = fixed.scope
    match term:
        case f.Element(operand):
            return Code(py.local(element_name(operand)))
        case f.Named(name):
            return Code(py.local(name))
        case f.Stored(attribute):
            stored = f"{py.module.ods}.attribute_of(self, {literal(attribute.name)})"
            return _call(py, "number", stored)
        case f.Fixed(expression):
            code = fixed.code(expression)
            is_plain = expression.sort == BOOL or _is_known_integer(expression)
            return code if is_plain else _call(py, "number", code.text)
        case f.Infix(operator, left, right):
            level = BITS if operator == "^" else LEVELS.get(operator, COMPARE)
            # Few readers know how the operators on bits rank.
            first = _code(fixed, left).at(max(level, SUM))
            second = _code(fixed, right).at(max(level + 1, SUM))
            return Code(f"{first} {operator} {second}", level)
        case f.Prefix(operator, operand):
            return Code(f"{operator}{_code(fixed, operand).at(ATOM)}", PRODUCT)
        case f.Apply(function, arguments, settings):
            numbers = [_code(fixed, each).text for each in arguments]
            return _call(py, function, *numbers, *map(fixed.text, settings))
        case f.Branch(test, then, otherwise):
            first, second = _code(fixed, then).at(OR), _code(fixed, otherwise).text
            return Code(f"{first} if {fixed.code(test).at(OR)} else {second}", IF)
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


def next_constants(operand: Value) -> str:
    """Return a hook's argument, from a function that gives the constants in turn."""
    own = f"self.{accessor(operand)}"
    return {
        "one": "_take()",
        "optional": f"None if {own} is None else _take()",
        "variadic": f"tuple(_take() for _ in {own})",
        "groups": f"tuple(tuple(_take() for _ in each) for each in {own})",
    }[operand.arity]


def constants_hint(operand: Value) -> str:
    """Return the type of that argument."""
    one = f"ir.{_attribute_class(operand.pattern)}"
    return {
        "one": one,
        "optional": f"{one} | None",
        "variadic": f"tuple[{one}, ...]",
        "groups": f"tuple[tuple[{one}, ...], ...]",
    }[operand.arity]


def _attribute_class(pattern: p.Pattern) -> str:
    if isinstance(pattern, p.Both):
        found = [_attribute_class(part) for part in pattern.parts]
        return next((name for name in found if name != "Attribute"), "Attribute")
    if isinstance(pattern, p.Either | p.InSet):
        names = set(map(_attribute_class, pattern.choices()))
        return names.pop() if len(names) == 1 else "Attribute"
    cls = pattern.common_class()
    if cls in SHAPED or isinstance(pattern, p.Shaped):
        return "DenseElementsAttr"
    if isinstance(pattern, p.Exact) and pattern.name != "none":
        return "FloatAttr" if pattern.name in FORMATS else "IntegerAttr"
    if cls is BuiltinClass.INTEGER or isinstance(pattern, p.IntegerOf):
        return "IntegerAttr"
    return "FloatAttr" if cls is BuiltinClass.FLOAT else "Attribute"
