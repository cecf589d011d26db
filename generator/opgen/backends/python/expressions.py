"""Compiles checked expressions, and patterns used as tests, to Python.

A condition compiles to "may hold": an unknown size passes it. Negation is therefore
pushed down to the comparisons, so that an unknown passes that too.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Self

from opgen.model import expressions as terms
from opgen.model.expressions import Expr, Pattern, Ref

from .context import Context, exact_type
from .source import Locals, literal, tuple_of

_IF, _OR, _AND, _NOT, _COMPARE, _BITS, _SUM, _PRODUCT, _ATOM = range(9)
_LEVELS = {
    "or": _OR,
    "and": _AND,
    "|": _BITS,
    "&": _BITS,
    "+": _SUM,
    "-": _SUM,
    "*": _PRODUCT,
}
_OPPOSITES = {
    "==": "!=",
    "!=": "==",
    "<": ">=",
    "<=": ">",
    ">": "<=",
    ">=": "<",
    "in": "not in",
}
_SIGNEDNESS = {
    "SignlessInteger": "signless",
    "SignedInteger": "signed",
    "UnsignedInteger": "unsigned",
}
_UNKNOWNS = {
    terms.INT: "ods.UNKNOWN",
    terms.INTS: "ods.UNKNOWN_SIZES",
    terms.BOOL: "ods.MAYBE",
}
_MOST_CAUSES = 24
_is_place = re.compile(r"[\w.]+").fullmatch
Code = tuple[str, int]


def _within(code: Code, level: int) -> str:
    return code[0] if code[1] >= level else f"({code[0]})"


def _joined(operator: str, parts: list[Code]) -> Code:
    level = _LEVELS[operator]
    return (
        parts[0]
        if len(parts) == 1
        else (f" {operator} ".join(_within(p, level) for p in parts), level)
    )


class Compiler:
    """`names` maps each name of the spec to the code that stands for it."""

    def __init__(
        self, context: Context, names: Mapping[str, str], locals: Locals
    ) -> None:
        self._context, self._names, self._locals = context, names, locals
        # Names what is being computed, for the error of an inexact division.
        self.subject = ""
        # The names that each name was worked out from, for that error too.
        self.sources: dict[str, tuple[str, ...]] = {}

    def code(self, expression: Expr) -> str:
        return self._code(expression)[0]

    def value(self, expression: Expr) -> str:
        """Like `code`, but a condition that may hold and may fail gives an unknown."""
        code = self.code(expression)
        if expression.sort == terms.BOOL and expression.may_be_unknown:
            return f"ods.verdict({code}, {self._negated(expression)[0]})"
        return code

    def fails(self, condition: Expr) -> str:
        """Return code that is true if the condition surely does not hold."""
        if not condition.may_be_unknown and condition.form in (
            "compare",
            "not",
            "matches",
        ):
            return self._negated(condition)[0]
        return f"not {_within(self._code(condition), _ATOM)}"

    def _inner(self, names: Mapping[str, str]) -> Self:
        inner = type(self)(self._context, {**self._names, **names}, self._locals)
        inner.subject, inner.sources = self.subject, dict(self.sources)
        return inner

    def _code(self, node: Expr) -> Code:
        form, value, args = node.form, node.value, node.args
        if form in ("call", "hook"):
            return self._call(node), _ATOM
        if form == "literal":
            return literal(value), _ATOM if not str(value).startswith("-") else _PRODUCT
        if form == "name":
            return self._names[str(value)], _ATOM
        if form == "parsed":
            code = self._names[f"${value}"]
            # The parser collects lists, and rules compute with tuples.
            return f"tuple({code})" if node.sort == terms.TYPES else code, _ATOM
        if form == "binary":
            level = _LEVELS[str(value)]
            left = _within(self._code(args[0]), _SUM if level == _BITS else level)
            return f"{left} {value} {_within(self._code(args[1]), level + 1)}", level
        if form == "compare":
            return self._comparison(node, str(value))
        if form == "boolean":
            return self._boolean(node)
        if form == "not":
            return self._negated(args[0])
        if form == "negative":
            return f"-{_within(self._code(args[0]), _ATOM)}", _PRODUCT
        if form == "if":
            return self._choice(node)
        if form == "each":
            return self._comprehension(node)
        if form == "matches":
            assert node.pattern is not None
            subject = _within(self._code(args[0]), _BITS)
            if _is_place(subject) or node.pattern.form in ("set", "exact", "class"):
                return self._test(node.pattern, subject)
            name = self._locals.fresh("each")
            return (
                f"any({self.test(node.pattern, name)} for {name} in [{subject}])",
                _ATOM,
            )
        return self._atom(node), _ATOM

    def _boolean(self, node: Expr) -> Code:
        parts = [self._code(node.args[0])]
        for before, arg in pairwise(node.args):
            are_ordered = {before.value, arg.value} <= {
                "<",
                "<=",
            } and before.form == arg.form == "compare"
            if node.value == "and" and are_ordered and before.args[1] == arg.args[0]:
                right = _within(self._code(arg.args[1]), _BITS)
                parts[-1] = f"{parts[-1][0]} {arg.value} {right}", _COMPARE
            else:
                parts.append(self._code(arg))
        return _joined(str(node.value), parts)

    def _atom(self, node: Expr) -> str:
        form, value, args = node.form, node.value, node.args
        if form == "exact":
            return exact_type(str(value))
        if form == "type_of":
            return f"{_within(self._code(args[0]), _ATOM)}.type"
        if form == "spread":
            return f"*{_within(self._code(args[0]), _ATOM)}"
        if form == "list":
            spreads = [
                self.code(a.args[0])
                for a in args
                if a.form == "spread" and a.args[0].may_be_unknown
            ]
            if len(args) == 1 and args[0].form == "spread":
                return _within(self._code(args[0].args[0]), _ATOM)
            items = tuple_of(map(self.code, args))
            return f"ods.listed({items}, {', '.join(spreads)})" if spreads else items
        if form == "slice":
            bounds = [
                "" if b.form == "literal" and b.value is None else self.code(b)
                for b in args[1:]
            ]
            return f"{_within(self._code(args[0]), _ATOM)}[{':'.join(bounds).removesuffix(':')}]"
        if form == "field":
            assert isinstance(args[1].value, Ref)
            owner = f'ods.instance("the type", {self.code(args[0])}, {self._context.ref(args[1].value)})'
            return f"{owner}.{value}"
        assert isinstance(value, Ref), form
        parts = ", ".join(map(self.code, args))
        if form == "shaped":
            return f"ods.make_shaped({self._context.ref(value)}, {parts})"
        return f"{self._context.ref(value)}({parts})"

    def _call(self, node: Expr) -> str:
        arguments = [self.code(arg) for arg in node.args]
        if isinstance(node.value, Ref):
            call = f"{self._context.hook(node.value)}({', '.join(arguments)})"
            if not node.may_be_unknown:
                return call
            pairs = zip(arguments, node.args, strict=True)
            vague = tuple_of(code for code, arg in pairs if arg.may_be_unknown)
            return f"({call} if ods.is_known({vague}) else {_UNKNOWNS[node.sort]})"
        if node.value == "divide":
            arguments += self._causes(node)
        prefix = "" if node.value in ("len", "abs") else "ods."
        return f"{prefix}{node.value}({', '.join(arguments)})"

    def _causes(self, division: Expr) -> list[str]:
        """Return the arguments that let an inexact division name what it came from."""
        names = list(dict.fromkeys(division.names()))
        for name in names:
            if len(names) < _MOST_CAUSES:
                names += [n for n in self.sources.get(name, ()) if n not in names]
        names = [name for name in names if name in self._names]
        values = tuple_of(self._names[name] for name in names)
        return [literal(self.subject or "a size"), literal(" ".join(names)), values]

    def note_sources(self, name: str, expression: Expr) -> None:
        self.sources[name] = tuple(dict.fromkeys(expression.names()))

    def _comparison(self, node: Expr, sign: str) -> Code:
        left, right = (_within(self._code(arg), _BITS) for arg in node.args)
        if node.args[0].sort == terms.TYPE:
            sign = {"==": "is", "!=": "is not"}.get(sign, sign)
        is_list = (
            sign == "not in" or sign == "!=" and terms.element_sort(node.args[0].sort)
        )
        if is_list and node.may_be_unknown:
            return f"not ods.is_known(({left}, {right})) or {left} {sign} {right}", _OR
        return f"{left} {sign} {right}", _COMPARE

    def _negated(self, node: Expr) -> Code:
        """Return code for "may not hold"."""
        if node.form == "not":
            return self._code(node.args[0])
        if node.form == "compare" and (
            node.may_be_unknown or node.value in ("==", "!=", "in")
        ):
            return self._comparison(node, _OPPOSITES[str(node.value)])
        if (
            node.form == "matches"
            and node.pattern
            and (
                node.pattern.form == "set"
                or all(p.form == "exact" for p in node.pattern.choices())
            )
        ):
            return (
                self.fails_test(node.pattern, _within(self._code(node.args[0]), _BITS)),
                _NOT,
            )
        if not node.may_be_unknown:
            return f"not {_within(self._code(node), _ATOM)}", _NOT
        if node.form == "boolean":
            return _joined(
                "or" if node.value == "and" else "and",
                [self._negated(a) for a in node.args],
            )
        if node.form == "each":
            body = replace(node.args[0], form="not", args=node.args[:1], pattern=None)
            return self._code(
                replace(
                    node,
                    value="any" if node.value == "all" else "all",
                    args=(body, *node.args[1:]),
                )
            )
        return f"ods.negate({self.code(node)})", _ATOM

    def _choice(self, node: Expr) -> Code:
        test, then, otherwise = node.args
        first, second = _within(self._code(then), _OR), self._code(otherwise)
        if not test.may_be_unknown:
            return f"{first} if {_within(self._code(test), _OR)} else {second[0]}", _IF
        unknown = _UNKNOWNS[node.sort]
        holds, fails = f"not {_within(self._negated(test), _ATOM)}", self.fails(test)
        return (
            f"{first} if {holds} else {_within(second, _OR)} if {fails} else {unknown}",
            _IF,
        )

    def _comprehension(self, node: Expr) -> Code:
        body, test, *loops = node.args
        names = {str(loop.value): self._locals.fresh(str(loop.value)) for loop in loops}
        sources = [_within(self._code(loop.args[0]), _OR) for loop in loops]
        inner = self._inner(names)
        for loop in loops:
            inner.note_sources(str(loop.value), loop.args[0])
        source = (
            sources[0]
            if len(loops) == 1
            else f"zip({', '.join(sources)}, strict=False)"
        )
        text = f"{inner.code(body)} for {', '.join(names.values())} in {source}"
        if test.form != "literal" or not test.value:
            is_strict = node.value == "all" and test.may_be_unknown
            text += (
                f" if not {_within(inner._negated(test), _ATOM)}"
                if is_strict
                else f" if {_within(inner._code(test), _OR)}"
            )
        vague = [
            code
            for code, loop in zip(sources, loops, strict=True)
            if loop.may_be_unknown
        ]
        if node.value == "list" and test.may_be_unknown and node.sort == terms.INTS:
            # If it is not known which elements are kept, nor is the length.
            verdicts = (
                f"{inner.value(test)} for {', '.join(names.values())} in {source}"
            )
            vague.append(
                f"() if ods.is_known(tuple({verdicts})) else ods.UNKNOWN_SIZES"
            )
        if node.value == "list":
            return (
                f"ods.listed(({text}), {', '.join(vague)})"
                if vague
                else f"tuple({text})"
            ), _ATOM
        unknown = [
            (f"{code} is ods.UNKNOWN_SIZES", _COMPARE)
            for code in vague
            if node.value == "any"
        ]
        return _joined("or", [*unknown, (f"{node.value}({text})", _ATOM)])

    def test(self, pattern: Pattern, subject: str) -> str:
        """Return code for whether `subject` matches a pattern whose names are all bound."""
        return self._test(pattern, subject)[0]

    def fails_test(self, pattern: Pattern, subject: str) -> str:
        code = self._test(pattern, subject)
        for sign, opposite in (("is", "is not"), ("in", "not in"), ("==", "!=")):
            is_lenient = sign == "==" and pattern.sort in (terms.INT, terms.INTS)
            if (
                code[1] == _COMPARE
                and code[0].startswith(f"{subject} {sign} ")
                and not is_lenient
            ):
                return f"{subject} {opposite} {code[0][len(subject) + len(sign) + 2 :]}"
        return f"not {_within(code, _ATOM)}"

    def _test(self, pattern: Pattern, subject: str) -> Code:
        form, parts = pattern.form, pattern.parts
        if form == "either" and all(part.form == "exact" for part in parts):
            return (
                f"{subject} in {tuple_of(exact_type(part.name) for part in parts)}",
                _COMPARE,
            )
        if form == "either":
            classes = [
                self._context.ref(p.ref) for p in parts if p.form == "class" and p.ref
            ]
            tests = [(f"isinstance({subject}, {' | '.join(classes)})", _ATOM)] * bool(
                classes
            )
            return _joined(
                "or",
                tests + [self._test(p, subject) for p in parts if p.form != "class"],
            )
        if form == "both":
            return _joined("and", [self._test(p, subject) for p in parts])
        if form == "set":
            assert pattern.ref is not None
            return f"{subject} in {self._context.ref(pattern.ref)}", _COMPARE
        if form == "builtin" and pattern.name == "Static":
            return f"ods.is_static({subject})", _ATOM
        if form == "builtin":
            return (
                f"ods.is_integer({subject}, {literal(_SIGNEDNESS[pattern.name])})",
                _ATOM,
            )
        if form == "where":
            assert pattern.expression is not None
            return self._inner({"self": subject})._code(pattern.expression)
        if form in ("class", "shaped", "parametric", "list"):
            return _joined(
                "and",
                [t for t in self._structure(pattern, subject) if t[0] != "True"]
                or [("True", _ATOM)],
            )
        built = pattern.built()
        if built is None:
            return "True", _ATOM
        if built.form == "literal" and pattern.sort == terms.INT:
            return f"ods.is_exactly({subject}, {self.code(built)})", _ATOM
        return (
            f"{subject} {'is' if pattern.sort == terms.TYPE else '=='} {_within(self._code(built), _BITS)}",
            _COMPARE,
        )

    def _structure(self, pattern: Pattern, subject: str) -> list[Code]:
        parts = pattern.parts
        if pattern.form == "list":
            has_spread = any(part.form == "spread" for part in parts)
            count = f"len({subject}) {'>=' if has_spread else '=='} {len(parts) - has_spread}"
            length = [(count, _COMPARE)] * (len(parts) > has_spread or not has_spread)
            return [
                *length,
                *[self._test(p, code) for p, code in list_items(pattern, subject)],
            ]
        assert pattern.ref is not None
        tests = [(f"isinstance({subject}, {self._context.ref(pattern.ref)})", _ATOM)]
        if pattern.form == "parametric":
            return tests + [
                self._test(part.parts[0], f"{subject}.{part.name}") for part in parts
            ]
        tests += [self._test(element, f"{subject}.element") for element in parts[:1]]
        for sizes in parts[1:]:
            tests += [
                (f"{subject}.rank is not None", _COMPARE),
                self._test(sizes, f"ods.sizes_in({subject})"),
            ]
        return tests


def list_items(pattern: Pattern, subject: str) -> list[tuple[Pattern, str]]:
    """Return each part of a list pattern, with the code for what it must match."""
    found, count, seen_spread = [], len(pattern.parts), False
    for index, part in enumerate(pattern.parts):
        if part.form == "spread":
            seen_spread, behind = True, count - index - 1
            span = f"[{index or ''}:{-behind or ''}]" if count > 1 else ""
            found.append((part.parts[0], subject + span))
        else:
            found.append(
                (part, f"{subject}[{index - count if seen_spread else index}]")
            )
    return found
