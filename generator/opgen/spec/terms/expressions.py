"""Checks an expression against a whitelist of Python, and gives each part its sort."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

from opgen.model import vocabulary
from opgen.model.entries import Attribute, Kind
from opgen.model.expressions import (
    BOOL,
    FLAGS,
    INT,
    INTS,
    STR,
    TYPE,
    TYPES,
    VALUE,
    VALUES,
    Expr,
    Pattern,
    element_sort,
    list_of,
)

from ..source.problems import Fault, Skip, suggestion
from ..source.scope import Scope
from ..source.snippets import Snippet, dotted
from .literals import denoted, flag_test

_ARITHMETIC = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.BitAnd: "&",
    ast.BitOr: "|",
}
_CHECKED = {
    ast.Div: "divide",
    ast.FloorDiv: "floor_div",
    ast.Mod: "remainder",
    ast.LShift: "shift_left",
}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">",
                ast.GtE: ">=", ast.In: "in", ast.NotIn: "not in"}  # fmt: skip
_BOOLEANS = {"true": True, "false": False}
_NONE = Expr("literal", INT)


@dataclass(frozen=True, slots=True)
class Binding:
    sort: str
    may_be_unknown: bool = False
    # The cases of an enum, so that a misspelt one is caught.
    cases: tuple[str, ...] = ()
    # Whether the length of a list is known even if its elements are not.
    has_length: bool = False
    # As in `Expr`.
    kind: Kind | None = field(default=None, compare=False)
    # For a name in a rewrite: the name that `match` gave it, and the attribute there.
    origin: tuple[str, Attribute] | None = field(default=None, compare=False)


def _kind_of(form: str, sort: str, value: object, *args: Expr) -> Kind | None:
    """What only picks or collects values keeps their kind, if they have just one."""
    if form == "if":
        args = args[1:]
    elif form in ("slice", "spread", "each", "loop") or value == "item":
        args = args[:1]
    elif form != "list" and not (form == "binary" and element_sort(sort)):
        return None
    kinds = [arg.kind for arg in args]
    return kinds[0] if kinds and kinds.count(kinds[0]) == len(kinds) else None


# Stands for a name whose definition has a mistake, so that its uses add no more errors.
BROKEN = Binding("broken")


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

    def check(self, node: ast.expr, sort: str | None = None) -> Expr:
        """Return the checked expression. A value stands for its type where one is due."""
        method = getattr(self, f"_{type(node).__name__}", None)
        if method is None:
            raise self._snippet.fault(
                node, f"'{self._snippet.source(node)}' is not allowed in a rule"
            )
        if node not in self._checked:
            self._checked[node] = method(node)
        found = self._checked[node]
        return found if sort is None else self._as(found, sort, node)

    def _as(self, found: Expr, sort: str, node: ast.expr) -> Expr:
        if found.form == "list" and not found.args and element_sort(sort):
            return Expr("list", sort)
        if (found.sort, sort) == (VALUE, TYPE):
            return Expr("type_of", TYPE, None, (found,))
        if (found.sort, sort) == (VALUES, TYPES):
            return Expr("call", TYPES, "types", (found,))
        if found.sort != sort:
            text = self._snippet.source(node)
            hint = "; put '*' in front to spread it" * (
                element_sort(found.sort) == sort
            )
            raise self._snippet.fault(
                node,
                f"'{text}' is of sort {found.sort}, but {sort} is needed here{hint}",
            )
        return found

    def _make(self, form: str, sort: str, value: str | None, *args: Expr) -> Expr:
        is_unknown = any(arg.may_be_unknown for arg in args)
        kind = _kind_of(form, sort, value, *args)
        return Expr(form, sort, value, args, is_unknown, kind=kind)

    def _Constant(self, node: ast.Constant) -> Expr:
        value = node.value
        if not isinstance(value, int | str) or isinstance(value, int) and value >> 128:
            raise self._snippet.fault(
                node, "a rule's constants are integers, strings, true and false"
            )
        return Expr("literal", {bool: BOOL, int: INT, str: STR}[type(value)], value)

    def _Name(self, node: ast.Name) -> Expr:
        if binding := self._names.get(node.id):
            if binding is BROKEN:
                raise Skip
            found = Expr("name", binding.sort, node.id, kind=binding.kind)
            return replace(found, may_be_unknown=binding.may_be_unknown)
        if node.id in _BOOLEANS:
            return Expr("literal", BOOL, _BOOLEANS[node.id])
        return self._type(node)

    def _type(self, node: ast.expr) -> Expr:
        pattern = self._read_pattern(node, self._names)
        text = self._snippet.source(node)
        if pattern is None:
            if self._scope.is_partial:
                raise Skip
            hint = (
                suggestion(text, self._names)
                or "; bind it in a type pattern or under 'let'"
            )
            raise self._snippet.fault(node, f"'{text}' is never bound{hint}")
        built = pattern.built()
        if built is None:
            raise self._snippet.fault(
                node, f"'{text}' is not one type; test for it with 'in'"
            )
        return built

    def _Attribute(self, node: ast.Attribute) -> Expr:
        owner = dotted(node.value)
        if owner in self._names and node.attr in vocabulary.FUNCTIONS:
            raise self._snippet.fault(
                node, f"a rule has functions, not members; write {node.attr}({owner})"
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
        if not isinstance(node.slice, ast.Slice):
            index = self.check(node.slice, INT)
            if index.may_be_unknown and element != INT:
                raise self._snippet.fault(
                    node.slice, f"this may be unknown, so it cannot choose a {element}"
                )
            return self._make("call", element, "item", items, index)
        parts = node.slice.lower, node.slice.upper, node.slice.step
        bounds = [_NONE if part is None else self.check(part, INT) for part in parts]
        if (
            any(bound.may_be_unknown for bound in bounds)
            or bounds[2].form != "literal"
            or bounds[2].value == 0
        ):
            raise self._snippet.fault(
                node,
                "a slice needs bounds that are always known, and a fixed step above 0",
            )
        return self._make("slice", items.sort, None, items, *bounds)

    def _element_sort(self, items: Expr, node: ast.expr) -> str:
        element = element_sort(items.sort)
        if element is None:
            raise self._snippet.fault(
                node, f"'{self._snippet.source(node)}' is not a list"
            )
        return element

    def _List(self, node: ast.List | ast.Tuple) -> Expr:
        items: list[Expr] = []
        sort: str | None = None
        for item in node.elts:
            if isinstance(item, ast.Starred):
                inner = self.check(item.value, sort and list_of(sort))
                sort = self._element_sort(inner, item.value)
                items.append(self._make("spread", inner.sort, None, inner))
            else:
                items.append(self.check(item, sort))
                sort = items[-1].sort
        return self._make("list", list_of(sort or INT), None, *items)

    _Tuple = _List

    def _UnaryOp(self, node: ast.UnaryOp) -> Expr:
        if isinstance(node.op, ast.Not):
            return self._make("not", BOOL, None, self.check(node.operand, BOOL))
        if not isinstance(node.op, ast.USub):
            raise self._snippet.fault(node, "this operator is not allowed in a rule")
        operand = self.check(node.operand, INT)
        if isinstance(operand.value, int) and operand.form == "literal":
            return Expr("literal", INT, -operand.value)
        return self._make("negative", INT, None, operand)

    def _BinOp(self, node: ast.BinOp) -> Expr:
        kind = type(node.op)
        if kind not in _ARITHMETIC and kind not in _CHECKED:
            raise self._snippet.fault(node, "this operator is not allowed in a rule")
        left = self.check(node.left)
        if kind is ast.Add and element_sort(left.sort):
            return self._make(
                "binary", left.sort, "+", left, self.check(node.right, left.sort)
            )
        operands = self._as(left, INT, node.left), self.check(node.right, INT)
        if kind in _ARITHMETIC:
            return self._make("binary", INT, _ARITHMETIC[kind], *operands)
        return self._make("call", INT, _CHECKED[kind], *operands)

    def _BoolOp(self, node: ast.BoolOp) -> Expr:
        operator = "and" if isinstance(node.op, ast.And) else "or"
        return self._make(
            "boolean", BOOL, operator, *[self.check(v, BOOL) for v in node.values]
        )

    def _IfExp(self, node: ast.IfExp) -> Expr:
        test, then = self.check(node.test, BOOL), self._typed(node.body)
        if test.may_be_unknown and then.sort not in (INT, INTS, BOOL):
            raise self._snippet.fault(
                node.test, f"this may be unknown, so it cannot choose a {then.sort}"
            )
        return self._make(
            "if", then.sort, None, test, then, self.check(node.orelse, then.sort)
        )

    def _typed(self, node: ast.expr) -> Expr:
        found = self.check(node)
        return self._as(
            found, {VALUE: TYPE, VALUES: TYPES}.get(found.sort, found.sort), node
        )

    def _kept(self, node: ast.expr) -> Expr:
        """Check what a comprehension collects."""
        return self._typed(node)

    def _Compare(self, node: ast.Compare) -> Expr:
        nodes = [node.left, *node.comparators]
        pairs = zip(nodes, node.ops, nodes[1:], strict=False)
        links = [self._comparison(a, operator, b) for a, operator, b in pairs]
        return (
            links[0] if len(links) == 1 else self._make("boolean", BOOL, "and", *links)
        )

    def _comparison(self, a: ast.expr, operator: ast.cmpop, b: ast.expr) -> Expr:
        sign = _COMPARISONS.get(type(operator))
        if sign is None:
            raise self._snippet.fault(a, "write == or != instead of 'is'")
        left = self._typed(a)
        if sign.endswith("in"):
            found = self._membership(left, a, b)
            return found if sign == "in" else self._make("not", BOOL, None, found)
        if sign not in ("==", "!="):
            self._as(left, INT, a)
        right = self.check(b, left.sort)
        self._check_cases(left, right, b)
        return self._compared(sign, left, right)

    def _compared(self, sign: str, left: Expr, right: Expr) -> Expr:
        if sign in ("==", "!=", "in"):
            left, right = denoted(left, right.kind), denoted(right, left.kind)
        return self._make("compare", BOOL, sign, left, right)

    def _membership(self, left: Expr, a: ast.expr, b: ast.expr) -> Expr:
        is_named = dotted(b) is not None and dotted(b) not in self._names
        if left.sort == TYPE and (is_named or isinstance(b, ast.Subscript | ast.BinOp)):
            if (pattern := self._read_pattern(b, self._names)) is not None:
                return Expr(
                    "matches", BOOL, None, (left, *_free(pattern)), pattern=pattern
                )
        right = self.check(b)
        if right.sort == FLAGS:
            self._check_cases(right, self._as(left, STR, a), a)
            return flag_test(left, right)
        right = self._as(right, list_of(left.sort), b)
        self._check_cases(left, right, b)
        return self._compared("in", left, right)

    def _check_cases(self, subject: Expr, given: Expr, node: ast.expr) -> None:
        binding = (
            self._names.get(str(subject.value)) if subject.form == "name" else None
        )
        for each in (given, *given.args) if binding and binding.cases else ():
            assert binding is not None
            if each.form == "literal" and each.value not in binding.cases:
                hint = suggestion(str(each.value), binding.cases)
                raise self._snippet.fault(
                    node, f"'{each.value}' is not a case of {subject.value}{hint}"
                )

    def _ListComp(
        self, node: ast.ListComp | ast.GeneratorExp, kind: str = "list"
    ) -> Expr:
        loop, *more = node.generators
        targets, sources = [loop.target], [loop.iter]
        if isinstance(loop.iter, ast.Call) and dotted(loop.iter.func) == "zip":
            targets, sources = list(getattr(loop.target, "elts", [])), loop.iter.args
        names = [target.id for target in targets if isinstance(target, ast.Name)]
        if (
            more
            or loop.is_async
            or not len(set(names)) == len(targets) == len(sources) > 0
        ):
            raise self._snippet.fault(
                node, "write one 'for', with a name for each list that it zips"
            )
        loops, inner = [], dict(self._names)
        for name, source in zip(names, sources, strict=True):
            if name in self._names or not name.isascii():
                raise self._snippet.fault(
                    loop.target, f"'{name}' is taken; give the loop another name"
                )
            items = self.check(source)
            inner[name] = Binding(
                self._element_sort(items, source), items.may_be_unknown, kind=items.kind
            )
            loops.append(self._make("loop", items.sort, name, items))
        body = type(self)(self._snippet, self._scope, inner, self._read_pattern)
        tests = [body.check(test, BOOL) for test in loop.ifs] or [
            Expr("literal", BOOL, True)
        ]
        test = (
            tests[0] if len(tests) == 1 else self._make("boolean", BOOL, "and", *tests)
        )
        each = body._kept(node.elt) if kind == "list" else body.check(node.elt, BOOL)
        return self._make(
            "each",
            list_of(each.sort) if kind == "list" else BOOL,
            kind,
            each,
            test,
            *loops,
        )

    _GeneratorExp = _ListComp

    def _Call(self, node: ast.Call) -> Expr:
        name = dotted(node.func) or self._snippet.source(node.func)
        if node.keywords or any(isinstance(arg, ast.Starred) for arg in node.args):
            raise self._snippet.fault(node, "a rule passes arguments by position only")
        if declared := self._scope.sections.get("functions", {}).get(name):
            if declared.is_broken:
                raise Skip
            sorts = tuple(map(str, declared.node.get("arguments", {}).values()))
            arguments = self._arguments(node, vocabulary.Signature(sorts, ""))
            returns = str(declared.node["returns"])
            is_unknown = returns in (INT, INTS, BOOL) and any(
                a.may_be_unknown for a in arguments
            )
            return Expr("hook", returns, declared.ref, arguments, is_unknown)
        if name in vocabulary.SPECIAL_FUNCTIONS:
            return self._special(name, node)
        signature = vocabulary.FUNCTIONS.get(name)
        if signature is None:
            known = chain(
                vocabulary.FUNCTIONS,
                vocabulary.SPECIAL_FUNCTIONS,
                self._scope.names("functions"),
            )
            hint = suggestion(name, known) or "; declare a hook under 'functions'"
            raise self._snippet.fault(node, f"unknown function '{name}'{hint}")
        if name in ("min", "max") and len(node.args) > 1:
            arguments = (
                self._make(
                    "list", INTS, None, *[self.check(a, INT) for a in node.args]
                ),
            )
        else:
            arguments = self._arguments(node, signature)
        is_unknown = signature.may_be_unknown or any(
            a.may_be_unknown for a in arguments
        )
        is_unknown &= signature.returns not in (TYPE, TYPES) and name != "is_nan"
        return Expr(
            "call", signature.returns, signature.runtime or name, arguments, is_unknown
        )

    def _arguments(
        self, node: ast.Call, signature: vocabulary.Signature
    ) -> tuple[Expr, ...]:
        sorts = list(signature.arguments)
        most = 3 if signature.runtime == "span" else len(node.args)
        if signature.repeats:
            sorts += sorts[-1:] * (min(len(node.args), most) - len(sorts))
        if len(sorts) != len(node.args):
            raise self._wrong_count(node, f"({', '.join(signature.arguments)})")
        return tuple(
            self.check(arg, sort) for arg, sort in zip(node.args, sorts, strict=True)
        )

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
            return Expr("call", BOOL, name, (self.check(argument),))
        if name == "len":
            items = self.check(argument)
            self._element_sort(items, argument)
            # Only a shape or a constant that a function reads can lack a length.
            lacks = items.may_be_unknown and not (
                items.form == "name" and self._names[str(items.value)].has_length
            )
            return Expr("call", INT, "length" if lacks else "len", (items,), lacks)
        if not isinstance(argument, ast.GeneratorExp | ast.ListComp):
            raise self._snippet.fault(node, f"write {name}(... for x in list)")
        return self._ListComp(argument, name)


def _free(pattern: Pattern) -> list[Expr]:
    """The names in a pattern, as nodes, so that the expression is known to need them."""
    return [
        Expr("name", TYPE, name) for name in (*pattern.variables(), *pattern.needs())
    ]
