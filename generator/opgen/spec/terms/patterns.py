"""Reads type patterns such as `Tensor[T, N, *S]`."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from opgen.model import vocabulary
from opgen.model.entries import TypeSet
from opgen.model.expressions import (
    BOOL,
    INT,
    INTS,
    STR,
    TYPE,
    TYPES,
    Expr,
    Pattern,
    Ref,
    element_sort,
)

from ..source.nodes import Text
from ..source.problems import Fault, Location, Skip
from ..source.scope import Declared, Scope
from ..source.snippets import Snippet, dotted, subscript
from .expressions import BROKEN, Binding, Checker
from .scalable import beside_is_scalable, length_test, scalable_size
from .weights import MOST_PARTS, is_heavier

TYPE_SECTIONS = ("types", "sets")
_MOST_CHOICES = 4096
plain_words = re.compile(r"(?<![\w.])(?!_\b)[A-Za-z_]\w*\b(?!\s*[\[(.])").findall


class Variables(dict[str, Binding]):
    """The names of one op, with where each variable was first met."""

    def __init__(self) -> None:
        super().__init__()
        self.places: dict[str, Location] = {}
        # For each type variable that a pattern declares, the dialect that wrote it.
        self.type_homes: dict[str, Scope] = {}
        # Names that may yet be declared, while not all members are read.
        self.awaited: set[str] = set()
        # The words in text that has a mistake, which may have been meant to bind or use them.
        self.doubtful: set[str] = set()

    def lookalikes(self) -> dict[str, str]:
        """Return the type variables whose names read as types, each with advice."""
        return {
            name: advice
            for name, home in self.type_homes.items()
            if (advice := home.lookalikes().advice(name))
        }

    def warn_of_lookalikes(self, meant: Collection[str] = ()) -> None:
        """`meant` are names whose other uses show that they are variables."""
        for name, advice in self.lookalikes().items():
            if name not in meant:
                self.type_homes[name].report.warn(
                    self.places[name],
                    f"'{name}' is a type variable here, so any type will do; {advice}",
                )

    def doubt(self, text: Text, scope: Scope) -> None:
        """Keep the names in a wrong declaration from causing errors of their own."""
        home = scope.world.home(text)
        for word in plain_words(text):
            self.doubtful.add(word)
            if word not in ("true", "false") and not _is_type_name(word, home):
                self.setdefault(word, BROKEN)


def _is_type_name(name: str, scope: Scope) -> bool:
    return (
        name in vocabulary.CLASSES
        or name in vocabulary.SETS
        or name == "Where"
        or vocabulary.is_scalar_type(name)
        or "." in name
        or scope.find(name, *TYPE_SECTIONS) is not None
    )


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

    def expression(self, node: ast.expr, sort: str | None = None) -> Expr:
        return self._check(node, sort, self._names)

    def _check(
        self, node: ast.expr, sort: str | None, names: Mapping[str, Binding]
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
        if name is None or name in names or not _is_type_name(name, self.scope):
            return None
        return self._closed(names).pattern(node)

    def _closed(self, names: Mapping[str, Binding]) -> Reader:
        """Return a reader that may use `names` but declares none."""
        inner = type(self)(self.snippet, self.scope, declaring=self._declaring)
        inner._names = names
        return inner

    def pattern(self, node: ast.expr, sort: str = TYPE) -> Pattern:
        text = self.snippet.source(node)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr | ast.BitAnd):
            return self._combination(node, sort)
        if text in ("_", "..."):
            return Pattern("any", text, sort)
        if isinstance(node, ast.List) and element_sort(sort):
            return self._list(node.elts, sort, text)
        if isinstance(node, ast.List) and sort == INT and len(node.elts) == 1:
            (size,) = node.elts
            if isinstance(size, ast.Constant) and type(size.value) is int:
                return scalable_size(self.expression(size, INT), text)
        name, arguments = subscript(node)
        if name is not None and sort == TYPE:
            # A type's name wins over a member's, so that `index: index` works.
            if _is_type_name(name, self.scope):
                return self._type(name, arguments, node)
            if arguments is not None and not self._may_be_a_list(name):
                raise self._unknown(name, node)
        if isinstance(node, ast.Name) and name not in ("true", "false"):
            return self.variable(node, sort)
        expression = None if self._declaring else self.expression(node, sort)
        return Pattern("computed", text, sort, expression=expression)

    def _may_be_a_list(self, name: str) -> bool:
        if name in self._names:
            return True
        return self._declaring and (
            self._variables is None or name in self._variables.awaited
        )

    def variable(self, node: ast.Name, sort: str) -> Pattern:
        name, known = node.id, self._names.get(node.id)
        if known is BROKEN:
            if self._variables is None or name not in self._variables.doubtful:
                raise Skip
            known = None
        if known is not None and known.sort != sort:
            # An operand stands for its type; any other mix of sorts is reported there.
            return Pattern(
                "computed", name, sort, expression=self.expression(node, sort)
            )
        if known is None:
            if self._variables is None and self._declaring:
                return Pattern("any", name, sort)
            if self._variables is None or not name.isascii():
                raise self._unknown(name, node)
            self._variables[name] = Binding(sort, sort in (INT, INTS), has_length=True)
            self._variables.places[name] = self.snippet.locate(node)
            if sort == TYPE:
                self._variables.type_homes[name] = self.scope
        return Pattern("variable", name, sort, name)

    def _unknown(self, name: str, node: ast.expr) -> Exception:
        more = [
            *vocabulary.CLASSES,
            *vocabulary.SETS,
            *self._names,
            "Variadic",
            "Optional",
        ]
        return self.scope.missing(
            name, self.snippet.locate(node), "type", TYPE_SECTIONS, more
        )

    def _combination(self, node: ast.BinOp, sort: str) -> Pattern:
        form = "either" if isinstance(node.op, ast.BitOr) else "both"
        # It would be unclear which alternative gives a variable its value.
        reader = self._closed(self._names) if form == "either" else self
        sides = [reader.pattern(side, sort) for side in (node.left, node.right)]
        parts = tuple(
            p for side in sides for p in (side.parts if side.form == form else (side,))
        )
        if form == "either":
            parts = tuple(map(_comparing, parts))
        else:
            parts = beside_is_scalable(parts)
        return Pattern(form, self.snippet.source(node), sort, parts=parts)

    def _list(self, nodes: list[ast.expr], sort: str, text: str) -> Pattern:
        parts = []
        for node in nodes:
            if isinstance(node, ast.Starred) or self.snippet.source(node) == "...":
                inner = self.pattern(
                    node.value if isinstance(node, ast.Starred) else node, sort
                )
                parts.append(
                    Pattern("spread", self.snippet.source(node), sort, parts=(inner,))
                )
            else:
                parts.append(self.pattern(node, element_sort(sort) or INT))
        spreads = [part for part in parts if part.form == "spread"]
        if len(spreads) > 1:
            raise self.snippet.fault(
                nodes[0], "a pattern has one '*' at most; join the lists under 'let'"
            )
        return Pattern("list", text, sort, parts=tuple(parts))

    def _type(
        self, name: str, arguments: list[ast.expr] | None, node: ast.expr
    ) -> Pattern:
        text = self.snippet.source(node)
        declared = self.scope.find(name, *TYPE_SECTIONS)
        if declared is not None and declared.section == "types":
            return self._dialect_type(declared, arguments, node)
        if declared is None and "." in name:
            raise self._unknown(name, node)
        if declared is None and arguments is not None:
            if name in vocabulary.SHAPED:
                return self._shaped(Ref(vocabulary.SHAPED[name]), arguments, node)
            if name in vocabulary.PARAMETRIC:
                cls, fields = vocabulary.PARAMETRIC[name]
                return self._parametric(Ref(cls), fields, arguments, node)
            if name == "Where" and len(arguments) == 1:
                names = {**self._names, "self": Binding(TYPE)}
                test = (
                    None if self._declaring else self._check(arguments[0], BOOL, names)
                )
                return Pattern("where", text, expression=test and length_test(test))
        if arguments is not None or name == "Where" and declared is None:
            raise self.snippet.fault(
                node, f"'{name}' cannot be written with these parameters"
            )
        if declared is not None:
            return Pattern(
                "set", text, ref=declared.ref, parts=(type_set(declared).pattern,)
            )
        if name in vocabulary.CLASSES:
            return Pattern("class", text, ref=Ref(vocabulary.CLASSES[name]))
        if name == "AnyType":
            return Pattern("any", text)
        return Pattern(
            "builtin" if name in vocabulary.SETS else "exact", text, name=name
        )

    def _dialect_type(
        self, declared: Declared, arguments: list[ast.expr] | None, node: ast.expr
    ) -> Pattern:
        from .parameters import field_sorts, is_shaped

        if declared.is_broken:
            raise Skip
        if arguments is None and declared.node.get("parameters"):
            return Pattern("class", self.snippet.source(node), ref=declared.ref)
        if arguments and is_shaped(declared):
            pattern = self._shaped(declared.ref, arguments, node)
            # Other parameters are free, so the pattern does not say which type to build.
            return (
                pattern
                if len(field_sorts(declared)) == 2
                else replace(pattern, name="open")
            )
        return self._parametric(
            declared.ref, field_sorts(declared), arguments or [], node
        )

    def _shaped(self, ref: Ref, arguments: list[ast.expr], node: ast.expr) -> Pattern:
        text = self.snippet.source(node)
        if not arguments:
            raise self.snippet.fault(
                node, "write the element type first, then the sizes"
            )
        element, sizes = self.pattern(arguments[0]), arguments[1:]
        if [self.snippet.source(size) for size in sizes] == ["..."]:
            return Pattern("shaped", text, ref=ref, parts=(element,))
        name = "open" if ref == Ref("ShapedType") else ""
        return Pattern(
            "shaped",
            text,
            name=name,
            ref=ref,
            parts=(element, self._list(sizes, INTS, text)),
        )

    def _parametric(
        self,
        ref: Ref,
        fields: tuple[tuple[str, str], ...],
        arguments: list[ast.expr],
        node: ast.expr,
    ) -> Pattern:
        text = self.snippet.source(node)
        if len(fields) == 1 and fields[0][1] in (TYPES, INTS):
            patterns = [self._list(arguments, fields[0][1], text)]
        elif len(fields) != len(arguments):
            wanted = ", ".join(name for name, _ in fields) or "no parameters"
            raise self.snippet.fault(
                node, f"this type takes {wanted}; write _ for any value"
            )
        else:
            patterns = [
                self._field(a, sort)
                for a, (_, sort) in zip(arguments, fields, strict=True)
            ]
        pairs = zip(fields, patterns, strict=True)
        parts = tuple(
            Pattern("field", p.text, sort, name, parts=(p,))
            for (name, sort), p in pairs
        )
        return Pattern("parametric", text, ref=ref, parts=parts)

    def _field(self, node: ast.expr, sort: str) -> Pattern:
        if sort in (TYPE, TYPES, INT, INTS, STR, BOOL) or dotted(node) == "_":
            return self.pattern(node, sort)
        raise self.snippet.fault(
            node, "a pattern cannot look into this parameter; write _"
        )


def _comparing(pattern: Pattern) -> Pattern:
    """Turn variables into comparisons with their values."""
    if pattern.form == "variable":
        return Pattern(
            "computed", pattern.text, pattern.sort, expression=pattern.built()
        )
    if pattern.form == "set":
        return pattern
    return replace(pattern, parts=tuple(map(_comparing, pattern.parts)))


def closed_pattern(text: Text, scope: Scope) -> Pattern:
    """Read a pattern that has no variables."""
    snippet = Snippet(text)
    return Reader(snippet, scope).pattern(snippet.tree)


def type_set(declared: Declared) -> TypeSet:
    def compute() -> TypeSet:
        parts = []
        with declared.scope.report.stage():
            for text in declared.node:
                with declared.scope.report.guard():
                    parts.append(closed_pattern(text, declared.scope))
        pattern = parts[0]
        if len(parts) > 1:
            pattern = Pattern(
                "either", " | ".join(p.text for p in parts), parts=tuple(parts)
            )
        if is_heavier(pattern):
            raise Fault(
                declared.key.location,
                f"a set has {MOST_PARTS} parts at most, with those of the sets in it",
            )
        if len(pattern.choices()) > _MOST_CHOICES:
            raise Fault(
                declared.key.location, f"a set has {_MOST_CHOICES} alternatives at most"
            )
        return TypeSet(str(declared.key), declared.ref, pattern)

    return declared.once("set", compute)
