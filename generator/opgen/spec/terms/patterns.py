"""Reads type patterns such as `Tensor[T, N, *S]`."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from itertools import chain

from opgen.model import patterns as p
from opgen.model import vocabulary
from opgen.model.dialects import TypeSet
from opgen.model.expressions import Expr
from opgen.model.inference import built
from opgen.model.patterns import Pattern
from opgen.model.references import BuiltinClass, TypeClass
from opgen.model.sorts import BOOL, INT, INTS, STR, TYPE, TYPES, ListOf, Sort

from ..source.nodes import Text
from ..source.problems import Fault, Skip
from ..source.scope import Declared, Scope
from ..source.snippets import Snippet, dotted, subscript
from .bindings import BROKEN, TYPE_SECTIONS, Binding, Variables, is_type_name
from .expressions import Checker
from .scalable import beside_is_scalable, length_test, scalable_size
from .weights import MOST_PARTS, is_heavier

_MOST_CHOICES = 4096


class Reader:
    """Reads the patterns and expressions of one snippet.

    With `variables`, an unknown name in a pattern declares one; without, it is an error.
    While `declaring`, expressions are passed over, since not all names are known yet.
    """

    checker = Checker

    def __init__(
        self,
        snippet: Snippet,
        scope: Scope,
        variables: Variables | None = None,
        declaring: bool = False,
    ) -> None:
        self.snippet, self.scope = snippet, scope.world.home(snippet.text)
        self._variables, self._declaring = variables, declaring
        self._names: Mapping[str, Binding] = {} if variables is None else variables

    def expression(self, node: ast.expr, sort: Sort | None = None) -> Expr:
        return self._check(node, sort, self._names)

    def _check(
        self, node: ast.expr, sort: Sort | None, names: Mapping[str, Binding]
    ) -> Expr:
        checker = self.checker(self.snippet, self.scope, names, self._in_expression)
        found = checker.check(node, sort)
        if is_heavier(found):
            raise self.snippet.fault(
                node, "this is too complex; name its parts under 'let'"
            )
        return found

    def _in_expression(
        self, node: ast.expr, names: Mapping[str, Binding]
    ) -> Pattern | None:
        head = node
        while isinstance(head, ast.BinOp):
            head = head.left
        name = subscript(head)[0]
        if name is None or name in names or not is_type_name(name, self.scope):
            return None
        return self._closed(names).pattern(node)

    def _closed(self, names: Mapping[str, Binding]) -> Reader:
        """Return a reader that may use `names` but declares none."""
        inner = type(self)(self.snippet, self.scope, declaring=self._declaring)
        inner._names = names
        return inner

    def pattern(self, node: ast.expr, sort: Sort = TYPE) -> Pattern:
        text = self.snippet.source(node)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr | ast.BitAnd):
            return self._combination(node, sort)
        if text in ("_", "..."):
            return p.Anything(text=text, sort=sort)
        if isinstance(node, ast.List) and isinstance(sort, ListOf):
            return self._sequence(node.elts, sort, text)
        if isinstance(node, ast.List) and sort == INT and len(node.elts) == 1:
            (size,) = node.elts
            if isinstance(size, ast.Constant) and type(size.value) is int:
                return scalable_size(self.expression(size, INT), text)
        name, arguments = subscript(node)
        if name is not None and sort == TYPE:
            # A type's name wins over a member's, so that `index: index` works.
            if is_type_name(name, self.scope):
                return self._type(name, arguments, node)
            if arguments is not None and not self._may_be_a_list(name):
                raise self._unknown(name, node)
        if isinstance(node, ast.Name) and name not in ("true", "false"):
            return self._variable(node, sort)
        if self._declaring:
            return p.Anything(text=text, sort=sort)
        return p.Computed(self.expression(node, sort), text=text, sort=sort)

    def _may_be_a_list(self, name: str) -> bool:
        if name in self._names:
            return True
        return self._declaring and (
            self._variables is None or name in self._variables.awaited
        )

    def _variable(self, node: ast.Name, sort: Sort) -> Pattern:
        name, known, variables = node.id, self._names.get(node.id), self._variables
        if known is BROKEN:
            if variables is None or name not in variables.doubtful:
                raise Skip
            known = None
        if known is not None and known.sort != sort:
            # An operand stands for its type; any other mix of sorts is reported there.
            return p.Computed(self.expression(node, sort), text=name, sort=sort)
        if known is None:
            if variables is None and self._declaring:
                return p.Anything(text=name, sort=sort)
            if variables is None or not name.isascii():
                raise self._unknown(name, node)
            variables[name] = Binding(sort, sort in (INT, INTS), has_length=True)
            variables.places[name] = self.snippet.locate(node)
            if sort == TYPE:
                variables.type_homes[name] = self.scope
        return p.Variable(name, text=name, sort=sort)

    def _unknown(self, name: str, node: ast.expr) -> Exception:
        wrappers = "Variadic", "Optional"
        more = chain(vocabulary.CLASSES, vocabulary.SETS, self._names, wrappers)
        return self.scope.missing(
            name, self.snippet.locate(node), "type", TYPE_SECTIONS, more
        )

    def _combination(self, node: ast.BinOp, sort: Sort) -> Pattern:
        form = p.Either if isinstance(node.op, ast.BitOr) else p.Both
        # It would be unclear which alternative gives a variable its value.
        reader = self._closed(self._names) if form is p.Either else self
        parts: list[Pattern] = []
        for side in (node.left, node.right):
            found = reader.pattern(side, sort)
            parts += p.parts_of(found) if isinstance(found, form) else [found]
        text = self.snippet.source(node)
        if form is p.Either:
            return p.Either(tuple(map(_comparing, parts)), text=text, sort=sort)
        return p.Both(beside_is_scalable(tuple(parts)), text=text, sort=sort)

    def _sequence(self, nodes: list[ast.expr], sort: ListOf, text: str) -> p.Sequence:
        parts: list[Pattern] = []
        for node in nodes:
            written = self.snippet.source(node)
            if isinstance(node, ast.Starred) or written == "...":
                inner = node.value if isinstance(node, ast.Starred) else node
                parts.append(p.Rest(self.pattern(inner, sort), text=written, sort=sort))
            else:
                parts.append(self.pattern(node, sort.element))
        if sum(isinstance(part, p.Rest) for part in parts) > 1:
            raise self.snippet.fault(
                nodes[0], "a pattern has one '*' at most; join the lists under 'let'"
            )
        return p.Sequence(tuple(parts), text=text, sort=sort)

    def _type(
        self, name: str, arguments: list[ast.expr] | None, node: ast.expr
    ) -> Pattern:
        text = self.snippet.source(node)
        declared = self.scope.find(name, *TYPE_SECTIONS)
        if declared is not None and declared.section == "types":
            return self._dialect_type(declared, arguments, node)
        if declared is not None and declared.section == "interfaces":
            return self._interface(declared, arguments, node)
        if declared is None and "." in name:
            raise self._unknown(name, node)
        cls = vocabulary.CLASSES.get(name)
        if declared is None and arguments is not None:
            if cls is not None and cls in vocabulary.SHAPED:
                return self._shaped(cls, arguments, node, cls is BuiltinClass.SHAPED)
            if cls is not None and cls in vocabulary.PARAMETERS:
                return self._parametric(
                    cls, vocabulary.PARAMETERS[cls], arguments, node
                )
            if name == "Where" and len(arguments) == 1:
                return self._where(arguments[0], text)
        if arguments is not None or name == "Where" and declared is None:
            raise self.snippet.fault(
                node, f"'{name}' cannot be written with these parameters"
            )
        if declared is not None:
            return p.InSet(declared.ref, type_set(declared).pattern, text=text)
        if cls is not None:
            return p.Instance(cls, text=text)
        if name in vocabulary.SIGNEDNESS:
            return p.IntegerOf(vocabulary.SIGNEDNESS[name], text=text)
        if name == "Static":
            return p.Static(text=text)
        return p.Anything(text=text) if name == "AnyType" else p.Exact(name, text=text)

    def _interface(
        self, declared: Declared, arguments: list[ast.expr] | None, node: ast.expr
    ) -> Pattern:
        if declared.is_broken:
            raise Skip
        if declared.node.get("for") != "types" or arguments is not None:
            raise self.snippet.fault(
                node, "only the bare name of an interface for types is a pattern"
            )
        return p.Instance(declared.ref, text=self.snippet.source(node))

    def _where(self, test: ast.expr, text: str) -> Pattern:
        if self._declaring:
            return p.Anything(text=text)
        names = {**self._names, "self": Binding(TYPE)}
        return p.Where(length_test(self._check(test, BOOL, names)), text=text)

    def _dialect_type(
        self, declared: Declared, arguments: list[ast.expr] | None, node: ast.expr
    ) -> Pattern:
        from .parameters import field_sorts, is_shaped

        if declared.is_broken:
            raise Skip
        if arguments is None and declared.node.get("parameters"):
            return p.Instance(declared.ref, text=self.snippet.source(node))
        fields = field_sorts(declared)
        if arguments and is_shaped(declared):
            # Other parameters are free, so the pattern does not say which type to build.
            return self._shaped(declared.ref, arguments, node, is_open=len(fields) > 2)
        return self._parametric(declared.ref, fields, arguments or [], node)

    def _shaped(
        self, cls: TypeClass, arguments: list[ast.expr], node: ast.expr, is_open: bool
    ) -> Pattern:
        text = self.snippet.source(node)
        if not arguments:
            raise self.snippet.fault(
                node, "write the element type first, then the sizes"
            )
        element, sizes = self.pattern(arguments[0]), arguments[1:]
        if [self.snippet.source(size) for size in sizes] == ["..."]:
            return p.Shaped(cls, element, None, text=text)
        return p.Shaped(
            cls, element, self._sequence(sizes, INTS, text), is_open, text=text
        )

    def _parametric(
        self,
        cls: TypeClass,
        fields: tuple[tuple[str, Sort], ...],
        arguments: list[ast.expr],
        node: ast.expr,
    ) -> Pattern:
        text, names = self.snippet.source(node), [name for name, _ in fields]
        sorts = [sort for _, sort in fields]
        patterns: list[Pattern]
        if sorts in ([TYPES], [INTS]):
            patterns = [
                self._sequence(arguments, TYPES if sorts == [TYPES] else INTS, text)
            ]
        elif len(fields) == len(arguments):
            patterns = list(map(self._field, arguments, sorts))
        else:
            wanted = ", ".join(names) or "no parameters"
            raise self.snippet.fault(
                node, f"this type takes {wanted}; write _ for any value"
            )
        return p.Parametric(cls, tuple(zip(names, patterns, strict=True)), text=text)

    def _field(self, node: ast.expr, sort: Sort) -> Pattern:
        if sort in (TYPE, TYPES, INT, INTS, STR, BOOL) or dotted(node) == "_":
            return self.pattern(node, sort)
        raise self.snippet.fault(
            node, "a pattern cannot look into this parameter; write _"
        )


def _comparing(pattern: Pattern) -> Pattern:
    """Turn variables into comparisons with their values."""
    if isinstance(pattern, p.Variable) and (value := built(pattern)):
        return p.Computed(value, text=pattern.text, sort=pattern.sort)
    return p.with_parts(pattern, _comparing)


def closed_pattern(text: Text, scope: Scope) -> Pattern:
    """Read a pattern that has no variables."""
    snippet = Snippet(text)
    return Reader(snippet, scope).pattern(snippet.tree)


def type_set(declared: Declared) -> TypeSet:
    return declared.once("set", lambda: _type_set(declared))


def _type_set(declared: Declared) -> TypeSet:
    parts, where = [], declared.key.location
    with declared.scope.report.stage():
        for text in declared.node:
            with declared.scope.report.guard():
                parts.append(closed_pattern(text, declared.scope))
    either = p.Either(tuple(parts), text=" | ".join(part.text for part in parts))
    pattern = either if len(parts) > 1 else parts[0]
    if is_heavier(pattern):
        raise Fault(
            where, f"a set has {MOST_PARTS} parts at most, with those of the sets in it"
        )
    if len(pattern.choices()) > _MOST_CHOICES:
        raise Fault(where, f"a set has {_MOST_CHOICES} alternatives at most")
    return TypeSet(declared.ref, pattern)
