"""Checks an expression against a whitelist of Python, and gives each part its sort."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Literal

from opgen.model import expressions as e
from opgen.model import vocabulary
from opgen.model.expressions import Expr
from opgen.model.inference import built
from opgen.model.patterns import Pattern
from opgen.model.sorts import (
    BOOL,
    FLAGS,
    INT,
    INTS,
    STR,
    TYPE,
    TYPES,
    VALUE,
    VALUES,
    ListOf,
    Sort,
    element_sort,
    parse_sort,
)

from ..source.problems import Fault, Skip, suggestion
from ..source.scope import Declared, Scope
from ..source.snippets import Snippet, dotted
from .bindings import BROKEN, Binding
from .literals import denoted, flag_test, kind_of

_OPERATORS: dict[type[ast.operator], e.Operator] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.LShift: "<<",
    ast.BitAnd: "&",
    ast.BitOr: "|",
}
_SIGNS: dict[type[ast.cmpop], e.Sign] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_BOOLEANS = {"true": True, "false": False}
_CONSTANT_SORTS: dict[type, Sort] = {bool: BOOL, int: INT, str: STR}


class Checker:
    """`names` are those in scope. `read_pattern` reads the types in an expression."""

    def __init__(
        self,
        snippet: Snippet,
        scope: Scope,
        names: Mapping[str, Binding],
        read_pattern: Callable[[ast.expr, Mapping[str, Binding]], Pattern | None],
    ) -> None:
        self._snippet, self._scope, self._names = snippet, scope, names
        self._read_pattern = read_pattern
        # The middle of `a < b < c` is asked for twice.
        self._checked: dict[ast.expr, Expr] = {}

    def check(self, node: ast.expr, sort: Sort | None = None) -> Expr:
        """Return the checked expression. A value stands for its type where one is due."""
        method = getattr(self, f"_{type(node).__name__}", None)
        if method is None:
            text = self._snippet.source(node)
            raise self._snippet.fault(node, f"'{text}' is not allowed in an expression")
        if node not in self._checked:
            self._checked[node] = method(node)
        found = self._checked[node]
        return found if sort is None else self._as(found, sort, node)

    def _as(self, found: Expr, sort: Sort, node: ast.expr) -> Expr:
        if isinstance(found, e.Items) and not found.items and isinstance(sort, ListOf):
            return e.Items((), sort=sort)
        if (found.sort, sort) == (VALUE, TYPE):
            return e.TypeOf(found)
        if (found.sort, sort) == (VALUES, TYPES):
            return e.Call("types", (found,), sort=TYPES)
        if found.sort != sort:
            text = self._snippet.source(node)
            message = f"'{text}' is of sort {found.sort}, but {sort} is needed here"
            if element_sort(found.sort) == sort:
                message += "; put '*' in front to spread it"
            raise self._snippet.fault(node, message)
        return found

    def _made(self, node: Expr) -> Expr:
        """Unknown spreads from any part to the whole."""
        if any(child.may_be_unknown for child in node.children()):
            return replace(node, may_be_unknown=True)
        return node

    def _Constant(self, node: ast.Constant) -> Expr:
        value = node.value
        if not isinstance(value, int | str) or isinstance(value, int) and value >> 128:
            raise self._snippet.fault(
                node, "an expression's constants are integers, strings, true and false"
            )
        return e.Constant(value, sort=_CONSTANT_SORTS[type(value)])

    def _Name(self, node: ast.Name) -> Expr:
        if binding := self._names.get(node.id):
            if binding is BROKEN:
                raise Skip
            return e.Name(
                node.id, sort=binding.sort, may_be_unknown=binding.may_be_unknown
            )
        if node.id in _BOOLEANS:
            return e.Constant(_BOOLEANS[node.id], sort=BOOL)
        return self._type(node)

    def _type(self, node: ast.expr) -> Expr:
        pattern = self._read_pattern(node, self._names)
        text = self._snippet.source(node)
        if pattern is None:
            if self._scope.is_partial:
                raise Skip
            hint = suggestion(text, self._names)
            hint = hint or "; bind it in a type pattern or under 'let'"
            raise self._snippet.fault(node, f"'{text}' is never bound{hint}")
        type = built(pattern)
        if type is None:
            raise self._snippet.fault(
                node, f"'{text}' is not one type; test for it with 'in'"
            )
        return type

    def _Attribute(self, node: ast.Attribute) -> Expr:
        owner = dotted(node.value)
        if owner in self._names and node.attr in vocabulary.FUNCTIONS:
            raise self._snippet.fault(
                node,
                f"an expression has functions, not members; write {node.attr}({owner})",
            )
        return self._type(node)

    def _Subscript(self, node: ast.Subscript) -> Expr:
        name = dotted(node.value)
        if name is not None and name.partition(".")[0] not in self._names:
            if self._read_pattern(node, self._names) is None:
                self._type(node.value)
            return self._type(node)
        items = self.check(node.value)
        element = self._element_sort(items, node.value)
        if isinstance(node.slice, ast.Slice):
            return self._slice(items, node.slice, node)
        index = self._position(node.slice, element)
        return self._made(e.Index(items, index, sort=element))

    def _position(self, node: ast.expr, element: Sort) -> Expr:
        index = self.check(node, INT)
        if index.may_be_unknown and element != INT:
            raise self._snippet.fault(
                node, f"this may be unknown, so it cannot choose a {element}"
            )
        return index

    def _slice(self, items: Expr, span: ast.Slice, node: ast.expr) -> Expr:
        bounds = [
            self.check(b, INT) if b else None
            for b in (span.lower, span.upper, span.step)
        ]
        start, stop, step = bounds
        has_fixed_step = step is None or (isinstance(step, e.Constant) and step.value)
        if not has_fixed_step or any(b and b.may_be_unknown for b in bounds):
            raise self._snippet.fault(
                node,
                "a slice needs bounds that are always known, and a fixed step above 0",
            )
        return self._made(e.Slice(items, start, stop, step, sort=items.sort))

    def _element_sort(self, items: Expr, node: ast.expr) -> Sort:
        element = element_sort(items.sort)
        if element is None:
            raise self._snippet.fault(
                node, f"'{self._snippet.source(node)}' is not a list"
            )
        return element

    def _List(self, node: ast.List | ast.Tuple) -> Expr:
        items: list[Expr] = []
        sort: Sort | None = None
        for item in node.elts:
            if isinstance(item, ast.Starred):
                inner = self.check(item.value, sort and ListOf(sort))
                sort = self._element_sort(inner, item.value)
                items.append(self._made(e.Spread(inner, sort=inner.sort)))
            else:
                items.append(self.check(item, sort))
                sort = items[-1].sort
        return self._made(e.Items(tuple(items), sort=ListOf(sort or INT)))

    _Tuple = _List

    def _UnaryOp(self, node: ast.UnaryOp) -> Expr:
        if isinstance(node.op, ast.Not):
            return e.negation(self.check(node.operand, BOOL))
        if not isinstance(node.op, ast.USub):
            raise self._snippet.fault(
                node, "this operator is not allowed in an expression"
            )
        operand = self.check(node.operand, INT)
        if isinstance(operand, e.Constant) and isinstance(operand.value, int):
            return e.number(-operand.value)
        return self._made(e.Negative(operand, sort=INT))

    def _BinOp(self, node: ast.BinOp) -> Expr:
        operator = _OPERATORS.get(type(node.op))
        if operator is None and not isinstance(node.op, ast.Div):
            raise self._snippet.fault(
                node, "this operator is not allowed in an expression"
            )
        left = self.check(node.left)
        if operator != "+" or not isinstance(left.sort, ListOf):
            left = self._as(left, INT, node.left)
        right = self.check(node.right, left.sort)
        if operator is None:
            return self._made(e.Quotient(left, right, sort=INT))
        return self._made(e.Arithmetic(operator, left, right, sort=left.sort))

    def _BoolOp(self, node: ast.BoolOp) -> Expr:
        tests = tuple(self.check(value, BOOL) for value in node.values)
        return self._made(
            e.Logic("and" if isinstance(node.op, ast.And) else "or", tests)
        )

    def _all_of(self, tests: list[Expr]) -> Expr:
        return tests[0] if len(tests) == 1 else self._made(e.Logic("and", tuple(tests)))

    def _IfExp(self, node: ast.IfExp) -> Expr:
        test, then = self.check(node.test, BOOL), self._typed(node.body)
        if test.may_be_unknown and then.sort not in (INT, INTS, BOOL):
            raise self._snippet.fault(
                node.test, f"this may be unknown, so it cannot choose a {then.sort}"
            )
        otherwise = self.check(node.orelse, then.sort)
        return self._made(e.Conditional(test, then, otherwise, sort=then.sort))

    def _typed(self, node: ast.expr) -> Expr:
        found = self.check(node)
        if found.sort in (VALUE, VALUES):
            return self._as(found, TYPE if found.sort == VALUE else TYPES, node)
        return found

    def _kept(self, node: ast.expr) -> Expr:
        """Check what a comprehension collects."""
        return self._typed(node)

    def _Compare(self, node: ast.Compare) -> Expr:
        nodes = [node.left, *node.comparators]
        links = zip(nodes, node.ops, nodes[1:], strict=False)
        return self._all_of([self._comparison(*link) for link in links])

    def _comparison(self, a: ast.expr, operator: ast.cmpop, b: ast.expr) -> Expr:
        if isinstance(operator, ast.Is | ast.IsNot):
            raise self._snippet.fault(a, "write == or != instead of 'is'")
        left, sign = self._typed(a), _SIGNS.get(type(operator))
        if sign is None:
            found = self._membership(left, a, b)
            return found if isinstance(operator, ast.In) else e.negation(found)
        if sign not in ("==", "!="):
            self._as(left, INT, a)
        right = self.check(b, left.sort)
        self._check_cases(left, right, b)
        return self._compared(sign, left, right)

    def _compared(self, sign: e.Sign, left: Expr, right: Expr) -> Expr:
        if sign in ("==", "!=", "in"):
            kinds = kind_of(left, self._names), kind_of(right, self._names)
            left, right = denoted(left, kinds[1]), denoted(right, kinds[0])
        return self._made(e.Comparison(sign, left, right))

    def _membership(self, left: Expr, a: ast.expr, b: ast.expr) -> Expr:
        is_named = dotted(b) is not None and dotted(b) not in self._names
        if left.sort == TYPE and (is_named or isinstance(b, ast.Subscript | ast.BinOp)):
            if (pattern := self._read_pattern(b, self._names)) is not None:
                return e.Matches(left, pattern)
        right = self.check(b)
        if right.sort == FLAGS:
            self._check_cases(right, self._as(left, STR, a), a)
            return flag_test(left, right, kind_of(right, self._names))
        right = self._as(right, ListOf(left.sort), b)
        self._check_cases(left, right, b)
        return self._compared("in", left, right)

    def _check_cases(self, subject: Expr, given: Expr, node: ast.expr) -> None:
        if not isinstance(subject, e.Name) or subject.name not in self._names:
            return
        cases = self._names[subject.name].cases
        for each in (given, *given.children()) if cases else ():
            if isinstance(each, e.Constant) and each.value not in cases:
                hint = suggestion(str(each.value), cases)
                raise self._snippet.fault(
                    node, f"'{each.value}' is not a case of {subject.name}{hint}"
                )

    def _ListComp(
        self,
        node: ast.ListComp | ast.GeneratorExp,
        result: Literal["list", "all", "any"] = "list",
    ) -> Expr:
        loop = node.generators[0]
        loops, inner = [], dict(self._names)
        for name, source in self._loop_names(node):
            if name in self._names or not name.isascii():
                raise self._snippet.fault(
                    loop.target, f"'{name}' is taken; give the loop another name"
                )
            items = self.check(source)
            sort, kind = self._element_sort(items, source), kind_of(items, self._names)
            inner[name] = Binding(sort, items.may_be_unknown, kind=kind)
            loops.append((name, items))
        inside = type(self)(self._snippet, self._scope, inner, self._read_pattern)
        tests = [inside.check(test, BOOL) for test in loop.ifs]
        test = self._all_of(tests) if tests else None
        body = (
            inside._kept(node.elt) if result == "list" else inside.check(node.elt, BOOL)
        )
        sort = ListOf(body.sort) if result == "list" else BOOL
        return self._made(e.Comprehension(result, body, test, tuple(loops), sort=sort))

    _GeneratorExp = _ListComp

    def _loop_names(
        self, node: ast.ListComp | ast.GeneratorExp
    ) -> list[tuple[str, ast.expr]]:
        loop, *more = node.generators
        targets, sources = [loop.target], [loop.iter]
        if isinstance(loop.iter, ast.Call) and dotted(loop.iter.func) == "zip":
            targets, sources = list(getattr(loop.target, "elts", [])), loop.iter.args
        names = [target.id for target in targets if isinstance(target, ast.Name)]
        is_paired = len(set(names)) == len(targets) == len(sources) > 0
        if more or loop.is_async or not is_paired:
            raise self._snippet.fault(
                node, "write one 'for', with a name for each list that it zips"
            )
        return list(zip(names, sources, strict=True))

    def _Call(self, node: ast.Call) -> Expr:
        name = dotted(node.func) or self._snippet.source(node.func)
        if node.keywords or any(isinstance(arg, ast.Starred) for arg in node.args):
            raise self._snippet.fault(
                node, "a function takes arguments by position only"
            )
        if declared := self._scope.sections.get("functions", {}).get(name):
            return self._hook_call(declared, node)
        if name in vocabulary.SPECIAL_FUNCTIONS:
            return self._special(name, node)
        signature = (vocabulary.FUNCTIONS | vocabulary.LATER_FUNCTIONS).get(name)
        if signature is None:
            own = self._scope.names("functions")
            known = chain(
                vocabulary.FUNCTIONS,
                vocabulary.LATER_FUNCTIONS,
                vocabulary.SPECIAL_FUNCTIONS,
                own,
            )
            hint = suggestion(name, known) or "; declare a hook under 'functions'"
            raise self._snippet.fault(node, f"unknown function '{name}'{hint}")
        arguments: tuple[Expr, ...]
        if name in ("min", "max") and len(node.args) > 1:
            numbers = tuple(self.check(argument, INT) for argument in node.args)
            arguments = (self._made(e.Items(numbers, sort=INTS)),)
        else:
            arguments = self._arguments(node, signature)
        is_sure = signature.returns in (TYPE, TYPES) or name in (
            "is_nan",
            "count_dynamic",
        )
        is_vague = signature.may_be_unknown or any(a.may_be_unknown for a in arguments)
        return e.Call(
            name,
            arguments,
            sort=signature.returns,
            may_be_unknown=is_vague and not is_sure,
        )

    def _hook_call(self, declared: Declared, node: ast.Call) -> Expr:
        if declared.is_broken:
            raise Skip
        sorts = tuple(map(parse_sort, declared.node.get("arguments", {}).values()))
        returns = parse_sort(declared.node["returns"])
        arguments = self._arguments(node, vocabulary.Signature(sorts, returns))
        is_vague = returns in (INT, INTS, BOOL) and any(
            a.may_be_unknown for a in arguments
        )
        call = e.HookCall(
            declared.ref, arguments, sort=returns, may_be_unknown=is_vague
        )
        written = declared.node.get("arguments", {}).values()
        guards: list[Expr] = [
            e.Call("is_constant", (argument,), sort=BOOL)
            for argument, sort in zip(arguments, written, strict=True)
            if sort == "constant"
        ]
        if guards and returns != BOOL:
            raise Fault(
                declared.node["returns"].location,
                "a function that takes a 'constant' returns a bool; write 'value'",
            )
        return self._all_of([*guards, call])

    def _arguments(
        self, node: ast.Call, signature: vocabulary.Signature
    ) -> tuple[Expr, ...]:
        sorts = list(signature.arguments)
        repeats = len(node.args) - len(sorts) + 1
        if sorts and repeats <= (signature.most_repeats or repeats):
            sorts += [sorts[-1] for _ in range(repeats - 1)]
        if len(sorts) != len(node.args):
            raise self._wrong_count(
                node, f"({', '.join(map(str, signature.arguments))})"
            )
        return tuple(map(self.check, node.args, sorts))

    def _wrong_count(self, node: ast.Call, wanted: str) -> Fault:
        return self._snippet.fault(
            node, f"{dotted(node.func)} takes {wanted}, not {len(node.args)} arguments"
        )

    def _special(self, name: str, node: ast.Call) -> Expr:
        if len(node.args) != 1:
            raise self._wrong_count(node, "one argument")
        (argument,) = node.args
        if name == "type":
            return self.check(argument, TYPE)
        if name == "is_known":
            return e.Call(name, (self.check(argument),), sort=BOOL)
        if name == "len":
            items = self.check(argument)
            self._element_sort(items, argument)
            # Only a shape or a constant that a function reads can lack a length.
            has_length = (
                isinstance(items, e.Name) and self._names[items.name].has_length
            )
            is_vague = items.may_be_unknown and not has_length
            return e.Call(name, (items,), sort=INT, may_be_unknown=is_vague)
        if not isinstance(argument, ast.GeneratorExp | ast.ListComp):
            raise self._snippet.fault(node, f"write {name}(... for x in list)")
        return self._ListComp(argument, "all" if name == "all" else "any")
