"""Prints checked expressions.

As in Python, a condition is printed as "may hold", and negation is pushed down to the
comparisons, so that an unknown size passes either way.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import assert_never

from opgen.model import expressions as e
from opgen.model.entries import Hook
from opgen.model.expressions import Expr
from opgen.model.references import BuiltinClass, Ref
from opgen.model.sorts import BOOL, INT, INTS, STR, ListOf, Sort, element_sort
from opgen.model.words import camel_case

from .. import names
from ..behaviour import interfaces
from ..text import cpp_string
from .literals import class_name, literal, scalar_type
from .patterns import PatternTests
from .precedence import (
    ATOM,
    BITS,
    CHOICE,
    COMPARE,
    OR,
    PRODUCT,
    SUM,
    UNARY,
    Code,
    joined,
)
from .scopes import Inexpressible, Scope
from .sorts import type_of

_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_LEVELS = {"+": SUM, "-": SUM, "*": PRODUCT, "&": BITS, "|": BITS}
_FUNCTIONS = {"//": "floorDiv", "%": "remainder", "<<": "shiftLeft"}
# These have no helper in C++. Each is given with its name in specs.
_OF_REWRITES = {
    "converted": "converted",
    "elements": "elements",
    "inline_region": "inline",
}
_BUILTIN_PARTS = {
    (BuiltinClass.COMPLEX, "element"): "getElementType",
    (BuiltinClass.TUPLE, "members"): "getTypes",
    (BuiltinClass.FUNCTION, "inputs"): "getInputs",
    (BuiltinClass.FUNCTION, "results"): "getResults",
}


def _helper(function: str, *arguments: str) -> Code:
    return Code(f"opgen::{function}({', '.join(arguments)})")


def _unknown(sort: Sort) -> str:
    return f"{type_of(sort)}::unknown()"


class Printer:
    """`inner` has the code for names that only this expression binds."""

    def __init__(self, scope: Scope, inner: Mapping[str, str] | None = None) -> None:
        self.scope, self._inner = scope, inner or {}
        self.tests = PatternTests(self)

    def within(self, inner: Mapping[str, str]) -> Printer:
        return Printer(self.scope, {**self._inner, **inner})

    def text(self, node: Expr) -> str:
        return self.code(node).text

    def value(self, node: Expr) -> str:
        """Like `text`, but a condition that may hold and may fail gives an unknown."""
        if node.sort != BOOL or isinstance(node, e.Name):
            return self.text(node)
        if node.may_be_unknown:
            return f"Truth(bool({self.text(node)}), {self.may_fail(node).text})"
        return f"Truth({self.text(node)})"

    def typed(self, node: Expr) -> Code:
        """Like `value`, but a literal does not have C++'s own arithmetic or comparison."""
        if node.sort == BOOL:
            return Code(self.value(node))
        if isinstance(node, e.Constant) and node.sort in (INT, STR):
            return Code(f"{type_of(node.sort)}({literal(node.value)})")
        return self.code(node)

    def shown(self, shown: Iterable[e.Name]) -> str:
        pairs = (
            f"{{{cpp_string(x.name.partition('#')[0])}, {self.text(x)}}}" for x in shown
        )
        return f"{{{', '.join(pairs)}}}"

    def fails(self, test: Expr) -> Code:
        """Return code that is true if the condition surely does not hold."""
        return self.code(test).negated() if test.may_be_unknown else self.may_fail(test)

    def holds(self, test: Expr) -> Code:
        """Return code that is true if the condition surely holds."""
        return self.may_fail(test).negated() if test.may_be_unknown else self.code(test)

    def may_fail(self, test: Expr) -> Code:
        if isinstance(test, e.Not):
            return self.code(test.operand)
        # With a NaN, `!(a < b)` is not `a >= b`.
        if isinstance(test, e.Comparison):
            if test.may_be_unknown or test.sign in ("==", "!=", "in"):
                return self._comparison(test, is_opposite=True)
        if not test.may_be_unknown:
            return self.code(test).negated()
        if isinstance(test, e.Logic | e.Comprehension):
            return self.code(e.negated_parts(test))
        return _helper("negate", self.text(test))

    def code(self, node: Expr) -> Code:
        match node:
            case e.Constant(value):
                text = literal(value)
                return Code(text, UNARY if text.startswith("-") else ATOM)
            case e.Name(name):
                return Code(self._inner.get(name) or self.scope.local(name))
            case e.Call():
                return self._call(node)
            case e.HookCall():
                return self._hook_call(node)
            case e.Arithmetic():
                return self._arithmetic(node)
            case e.Quotient(left, right, subject, causes):
                what = cpp_string(subject or "a size")
                sides = self.text(left), self.text(right)
                return _helper("divide", *sides, what, self.shown(causes))
            case e.Negative(operand):
                return Code(f"-{self.typed(operand).at(ATOM)}", UNARY)
            case e.Comparison():
                return self._comparison(node, is_opposite=False)
            case e.Logic(operator, operands):
                return joined(operator, [self.code(each) for each in operands])
            case e.Not(operand):
                return self.may_fail(operand)
            case e.Matches(subject, pattern):
                return self.tests.fit(pattern, subject)
            case e.Conditional():
                return self._conditional(node)
            case e.Items():
                return self._items(node)
            case e.Index(items, index, is_safe):
                if is_safe:
                    return Code(f"{self.code(items).at(ATOM)}[{self.text(index)}]")
                return _helper("item", self.text(items), self.text(index))
            case e.Slice(items, start, stop, step):
                bounds = [
                    self.typed(x).text if x else "std::nullopt" for x in (start, stop)
                ]
                bounds += [self.text(step)] if step else []
                return _helper("slice", self.text(items), *bounds)
            case e.Comprehension():
                return self._comprehension(node)
            case e.ScalarType(name):
                return Code(scalar_type(name))
            case e.MakeShaped(cls, element, sizes):
                parts = self.text(element), self.text(sizes)
                return _helper(f"makeShaped<{class_name(cls)}>", *parts)
            case e.MakeType():
                return self._make_type(node)
            case e.TypeOf(value):
                return Code(f"{self.code(value).at(ATOM)}.type()")
            case e.Part():
                return self._part(node)
            case e.Invoke():
                return self._invoke(node)
            case e.Column():
                raise Inexpressible("it reads a table")
            case e.Access() | e.Build() | e.Body():
                raise Inexpressible("it builds an op")
            case e.Spread() | e.Written() | e.DefiningOp() | e.IfStored():
                raise AssertionError(f"no constraint or method holds {node}")
            case _:
                assert_never(node)

    def _call(self, node: e.Call) -> Code:
        if node.function in _OF_REWRITES:
            raise Inexpressible(f"it calls `{_OF_REWRITES[node.function]}`")
        if node.function == "read_constant":
            return _helper("constant", *map(self.value, node.arguments))
        if node.function == "member":
            for each in self.scope.unit.dialect.definitions:
                is_container = any(x.name == "element" for x in each.parameters)
                if each.is_type and is_container and not each.is_shaped:
                    raise Inexpressible(
                        f"`member` cannot count the elements of {each.name}"
                    )
        name = node.function[0] + camel_case(node.function)[1:]
        return _helper(name, *map(self.value, node.arguments))

    def _invoke(self, node: e.Invoke) -> Code:
        interface, callee = self.scope.interface, node.callee
        if callee.section != "methods":
            raise Inexpressible(f"it calls '{callee.key}', which only Python has")
        assert interface is not None and interface.ref is not None
        method = next(each for each in interface.methods if each.name == callee.key)
        arguments = (
            f"opgen::native<{interfaces.held_type(sort)}>({self.typed(given).text})"
            for (_, sort), given in zip(method.arguments, node.arguments, strict=True)
        )
        pointer = f"&{names.qualified(interface.ref)}::{names.method(method.name)}"
        return _helper("ask", "op", pointer, *arguments)

    def _hook_call(self, node: e.HookCall) -> Code:
        ref = node.function
        hook = names.hook(Hook(ref.key, "functions", ref.location, ref.home))
        return _helper("call", hook, *map(self.value, node.arguments))

    def _sides(self, left: Expr, right: Expr) -> tuple[Code, Code]:
        """One side must have opgen's type, for its operator to be chosen."""
        if left.sort == BOOL:
            return self.typed(left), self.typed(right)
        if isinstance(right, e.Constant):
            return self.typed(left), self.code(right)
        return self.code(left), self.code(right)

    def _arithmetic(self, node: e.Arithmetic) -> Code:
        if function := _FUNCTIONS.get(node.operator):
            return _helper(function, self.text(node.left), self.text(node.right))
        level, (left, right) = _LEVELS[node.operator], self._sides(
            node.left, node.right
        )
        least = SUM if level == BITS else level
        return Code(f"{left.at(least)} {node.operator} {right.at(least + 1)}", level)

    def _comparison(self, node: e.Comparison, is_opposite: bool) -> Code:
        if node.sign == "in":
            function = "lacks" if is_opposite else "contains"
            return _helper(function, self.text(node.right), self.value(node.left))
        sign = _OPPOSITES[node.sign] if is_opposite else node.sign
        left, right = self._sides(node.left, node.right)
        return Code(f"{left.at(SUM)} {sign} {right.at(SUM)}", COMPARE)

    def _conditional(self, node: e.Conditional) -> Code:
        test, then = node.test, self.typed(node.then).at(OR)
        otherwise = self.typed(node.otherwise).at(OR)
        if test.may_be_unknown:
            otherwise = (
                f"{self.fails(test).at(OR)} ? {otherwise} : {_unknown(node.sort)}"
            )
        return Code(f"{self.holds(test).at(OR)} ? {then} : {otherwise}", CHOICE)

    def _items(self, node: e.Items) -> Code:
        parts: list[str] = []
        run: list[str] = []
        for item in (*node.items, None):
            if item is not None and not isinstance(item, e.Spread):
                run.append(self.value(item))
                continue
            if run or item is None and not parts:
                parts.append(f"{type_of(node.sort)}{{{', '.join(run)}}}")
            if item is not None:
                parts.append(self.code(item.items).at(ATOM))
            run = []
        if len(parts) == 1:
            return Code(parts[0])
        element = type_of(element_sort(node.sort) or INT)
        return _helper(f"join<{element}>", f"{{{', '.join(parts)}}}")

    def _comprehension(self, node: e.Comprehension) -> Code:
        loops = {name: self.scope.fresh(name) for name, _ in node.loops}
        inner, test = self.within(loops), node.test
        sources = [self.text(source) for _, source in node.loops]
        arguments = ", ".join(
            f"{type_of(element_sort(source.sort) or STR)} {loops[name]}"
            for name, source in node.loops
        )

        def function(body: str) -> str:
            return f"[&]({arguments}) {{ return {body}; }}"

        if node.result == "list":
            item, made = type_of(node.body.sort), function(inner.value(node.body))
            if test is None:
                return _helper(f"collect<{item}>", made, *sources)
            return _helper(
                f"collectIf<{item}>", made, function(inner.value(test)), *sources
            )
        body = inner.code(node.body)
        if test is not None and node.result == "all":
            body = joined("or", [inner.may_fail(test), body])
        elif test is not None:
            body = joined("and", [inner.code(test), body])
        return _helper(node.result, function(body.text), *sources)

    def _make_type(self, node: e.MakeType) -> Code:
        arguments = []
        for each in node.parameters:
            text = self.typed(each).text
            if each.sort == INT:
                text = f"opgen::whole({text})"
            elif each.sort == INTS:
                text = f"opgen::wholes({text})"
            elif each.sort == BOOL:
                text = f"bool({text})"
            elif isinstance(each.sort, ListOf):
                text = f"llvm::ArrayRef<{type_of(each.sort.element)}>({text})"
            arguments.append(text)
        return _helper(f"make<{class_name(node.cls)}>", *arguments)

    def _part(self, node: e.Part) -> Code:
        subject, cls = self.text(node.subject), class_name(node.cls)
        if isinstance(node.cls, Ref):
            getter = names.getter_of(node.name, node.cls)
        else:
            default = "getShape" if node.name == "shape" else "getElementType"
            getter = _BUILTIN_PARTS.get((node.cls, node.name), default)
        reader = "sizes" if node.name == "shape" else "plain"
        if node.is_safe:
            return _helper(reader, f"llvm::cast<{cls}>({subject}).{getter}()")
        read = f"[](auto x) {{ return opgen::{reader}(x.{getter}()); }}"
        return _helper(f"part<{type_of(node.sort)}, {cls}>", subject, read)
