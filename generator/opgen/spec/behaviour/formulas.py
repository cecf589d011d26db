"""Checks one formula. Its parts that mention no element are ordinary expressions."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from opgen.ir.support.floats import ROUNDING_MODES
from opgen.model import expressions as e
from opgen.model import vocabulary
from opgen.model.behaviour import formulas as f
from opgen.model.behaviour.formula_functions import FUNCTIONS, Function
from opgen.model.expressions import Expr
from opgen.model.members import Attribute, Value
from opgen.model.sorts import BOOL, INT, STR, TYPE, Sort

from ..rewrites.expressions import RuleReader, known
from ..source.nodes import Text
from ..source.problems import Fault, suggestion
from ..source.scope import Scope
from ..source.snippets import Snippet, dotted
from ..terms.bindings import Variables
from .names import note_used

_INFIX: dict[type[ast.AST], f.Operator] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_PARTIAL: dict[type[ast.AST], str] = {
    ast.Div: "divide",
    ast.FloorDiv: "floor_div",
    ast.Mod: "modulo",
    ast.LShift: "shift_left",
    ast.RShift: "shift_right",
}
_ZERO, _ONE = f.Fixed(e.number(0)), f.Fixed(e.number(1))


class Checked(NamedTuple):
    term: f.Term
    is_test: bool = False

    def as_number(self) -> f.Term:
        return (
            f.Apply("choose", (self.term, _ONE, _ZERO)) if self.is_test else self.term
        )

    def as_test(self) -> f.Term:
        return self.term if self.is_test else f.Infix("!=", self.term, _ZERO)


@dataclass
class Names:
    """What the formulas of one op can mention."""

    variables: Variables
    operands: Mapping[str, Value]
    # The attributes that may hold a float.
    floats: Mapping[str, Attribute]
    # The lets over elements.
    lets: dict[str, Checked] = field(default_factory=dict)


class FormulaChecker:
    def __init__(self, text: Text, scope: Scope, names: Names) -> None:
        self._snippet, self._names = Snippet(text), names
        self._reader = RuleReader(self._snippet, scope, names.variables)
        self.tree = self._snippet.tree

    def is_formula(self, node: ast.expr) -> bool:
        """Whether it mentions an element, or needs exact arithmetic."""
        if isinstance(node, ast.Name):
            names = self._names
            return any(node.id in d for d in (names.operands, names.floats, names.lets))
        if isinstance(node, ast.Constant):
            return isinstance(node.value, float)
        if isinstance(node, ast.Call):
            if self._function(node) is None:
                return False
            is_ordinary = dotted(node.func) in vocabulary.FUNCTIONS
            return not is_ordinary or any(map(self.is_formula, node.args))
        if isinstance(node, ast.Compare):
            if not all(type(sign) in _INFIX for sign in node.ops):
                return False
        elif isinstance(node, ast.BinOp | ast.UnaryOp):
            if isinstance(node.op, ast.Div | ast.BitXor | ast.RShift | ast.Invert):
                return True
        elif not isinstance(node, ast.BoolOp | ast.IfExp):
            return False
        parts = (x for x in ast.iter_child_nodes(node) if isinstance(x, ast.expr))
        return any(map(self.is_formula, parts))

    def _is_own(self, name: str) -> bool:
        return bool(self._reader.scope.find(name, "functions", "tables", "fragments"))

    def _function(self, node: ast.Call) -> Function | None:
        name = dotted(node.func) or ""
        return None if name not in FUNCTIONS or self._is_own(name) else FUNCTIONS[name]

    def expression(self, node: ast.expr, sort: Sort | None = None) -> Expr:
        """Check a part that is the same for all elements."""
        for part in ast.walk(node):
            if isinstance(part, ast.Name) and part.id in self._names.lets:
                raise self._snippet.fault(
                    part, f"'{part.id}' differs by element, so it cannot stand here"
                )
            if isinstance(part, ast.Call):
                self._check_callee(part)
        found = self._reader.expression(node, sort)
        for each in found.walk():
            if isinstance(each, e.Invoke) and each.callee.section == "fragments":
                raise self._snippet.fault(node, "a formula cannot call a fragment")
        note_used(found, self._names.variables, self._reader.scope)
        return found

    def _check_callee(self, node: ast.Call) -> None:
        """Refuse the ops that a rule could build here."""
        name = dotted(node.func) or self._snippet.source(node.func)
        ordinary = [*vocabulary.FUNCTIONS, *vocabulary.SPECIAL_FUNCTIONS, "zip"]
        if name in ordinary or self._is_own(name):
            return
        if name in FUNCTIONS:
            message = f"'{name}' works on elements, so it cannot stand here"
            raise self._snippet.fault(node, message)
        own = self._reader.scope.names("functions", "tables")
        hint = suggestion(name, chain(FUNCTIONS, ordinary, own))
        raise self._snippet.fault(node, f"unknown function '{name}'{hint}")

    def check(self, node: ast.expr) -> Checked:
        if isinstance(node, ast.BinOp) and _may_be_undefined(node):
            # As an ordinary expression it would fail even in a branch that is not taken.
            return self._binary(node)
        if not self.is_formula(node) or isinstance(node, ast.Constant):
            return self._fixed(node)
        if isinstance(node, ast.Name):
            return self._name(node.id)
        if isinstance(node, ast.BinOp):
            return self._binary(node)
        if isinstance(node, ast.UnaryOp):
            return self._unary(node)
        if isinstance(node, ast.Compare):
            return self._comparison(node)
        if isinstance(node, ast.BoolOp):
            tests = [self.check(each).as_test() for each in node.values]
            return Checked(_joined(tests, isinstance(node.op, ast.And)), is_test=True)
        if isinstance(node, ast.IfExp):
            return self._conditional(node)
        assert isinstance(node, ast.Call)
        return self._call(node)

    def _number(self, node: ast.expr) -> f.Term:
        return self.check(node).as_number()

    def _fixed(self, node: ast.expr) -> Checked:
        found = self.expression(node)
        if found.sort == BOOL:
            return Checked(f.Fixed(known(found)), is_test=True)
        if found.sort != INT:
            text = self._snippet.source(node)
            raise self._snippet.fault(
                node, f"'{text}' is of sort {found.sort}, but a number is needed here"
            )
        return Checked(f.Fixed(found))

    def _name(self, name: str) -> Checked:
        if name in self._names.operands:
            return Checked(f.Element(self._names.operands[name]))
        if name in self._names.floats:
            return Checked(f.Stored(self._names.floats[name]))
        return self._names.lets[name]

    def _bad_operator(self, node: ast.expr) -> Fault:
        return self._snippet.fault(node, "this operator is not allowed in a formula")

    def _binary(self, node: ast.BinOp) -> Checked:
        left, right = self._number(node.left), self._number(node.right)
        if operator := _INFIX.get(type(node.op)):
            return Checked(f.Infix(operator, left, right))
        if function := _PARTIAL.get(type(node.op)):
            return Checked(f.Apply(function, (left, right)))
        if isinstance(node.op, ast.Pow):
            raise self._snippet.fault(node, "write pow(a, b) instead of '**'")
        raise self._bad_operator(node)

    def _unary(self, node: ast.UnaryOp) -> Checked:
        operand = self.check(node.operand)
        if isinstance(node.op, ast.Not):
            return Checked(f.Apply("negate", (operand.as_test(),)), is_test=True)
        if isinstance(node.op, ast.USub):
            return Checked(f.Prefix("-", operand.as_number()))
        if isinstance(node.op, ast.Invert):
            return Checked(f.Prefix("~", operand.as_number()))
        raise self._bad_operator(node)

    def _comparison(self, node: ast.Compare) -> Checked:
        # What stands in the middle is written out twice, which nesting would compound.
        for part in chain.from_iterable(map(ast.walk, node.comparators[:-1])):
            if isinstance(part, ast.Compare) and len(part.ops) > 1:
                raise self._snippet.fault(
                    part, "this is too complex; name its parts under 'let'"
                )
        sides = [self._number(each) for each in (node.left, *node.comparators)]
        links = zip(node.ops, sides, sides[1:], strict=False)
        tests = [f.Infix(_INFIX[type(sign)], a, b) for sign, a, b in links]
        return Checked(_paired("both", tests), is_test=True)

    def _conditional(self, node: ast.IfExp) -> Checked:
        test = self.check(node.test).as_test()
        then, otherwise = self.check(node.body), self.check(node.orelse)
        is_test = then.is_test and otherwise.is_test
        a, b = (x.term if is_test else x.as_number() for x in (then, otherwise))
        if isinstance(test, f.Fixed):
            return Checked(f.Branch(test.expression, a, b), is_test)
        return Checked(f.Apply("choose", (test, a, b)), is_test)

    def _call(self, node: ast.Call) -> Checked:
        name = dotted(node.func) or ""
        function, given = FUNCTIONS[name], node.args
        if node.keywords or any(isinstance(each, ast.Starred) for each in given):
            raise self._snippet.fault(
                node, "a function takes arguments by position only"
            )
        count = max(len(given), 2) if function.repeats else function.numbers
        if not count <= len(given) <= count + function.takes_type + function.takes_mode:
            raise self._snippet.fault(
                node, f"{name} takes ({_usage(function)}), not {len(given)} arguments"
            )
        numbers = tuple(map(self._number, given[:count]))
        if function.repeats:
            return Checked(_paired(name, numbers))
        settings = [self._type(node, numbers[0])] if function.takes_type else []
        if function.takes_mode and len(given) == 3:
            settings.append(self._mode(given[2]))
        return Checked(f.Apply(name, numbers, tuple(settings)), function.is_test)

    def _type(self, call: ast.Call, number: f.Term) -> Expr:
        if len(call.args) == 1 and not isinstance(number, f.Element):
            text = self._snippet.source(call.args[0])
            raise self._snippet.fault(
                call, f"'{text}' is no operand, so give {dotted(call.func)} a type too"
            )
        return self.expression(call.args[:2][-1], TYPE)

    def _mode(self, node: ast.expr) -> Expr:
        mode = self.expression(node, STR)
        for word in self._words(mode):
            if word and word not in ROUNDING_MODES:
                raise self._snippet.fault(
                    node,
                    f"'{word}' is not a rounding mode; "
                    f"write one of {', '.join(ROUNDING_MODES)}",
                )
        return mode

    def _words(self, text: Expr) -> Sequence[object]:
        """Return what a string can be, as far as the spec tells."""
        if isinstance(text, e.Conditional):
            return [*self._words(text.then), *self._words(text.otherwise)]
        if isinstance(text, e.Name):
            return self._names.variables[text.name].cases
        return [text.value] if isinstance(text, e.Constant) else []


def _may_be_undefined(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and (
        type(node.op) in _PARTIAL
        or _may_be_undefined(node.left)
        or _may_be_undefined(node.right)
    )


def _usage(function: Function) -> str:
    words = ["number" for _ in range(function.numbers)]
    if function.takes_type:
        words.append("type")
    if function.takes_mode:
        words.append("mode")
    if function.repeats:
        words.append("...")
    return ", ".join(words)


def _joined(tests: list[f.Term], is_and: bool) -> f.Term:
    """A test that is the same for all elements spares the work of those behind it."""
    first, *others = tests
    if not others:
        return first
    rest = _joined(others, is_and)
    if not isinstance(first, f.Fixed):
        return f.Apply("both" if is_and else "either", (first, rest))
    decided = f.Fixed(e.Constant(not is_and, sort=BOOL))
    return f.Branch(first.expression, *((rest, decided) if is_and else (decided, rest)))


def _paired(function: str, terms: Sequence[f.Term]) -> f.Term:
    """Join terms two at a time, in a tree that stays shallow."""
    if len(terms) == 1:
        return terms[0]
    half = (len(terms) + 1) // 2
    parts = _paired(function, terms[:half]), _paired(function, terms[half:])
    return f.Apply(function, parts)
