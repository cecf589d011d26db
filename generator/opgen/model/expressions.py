"""Expressions and type patterns, once they are checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .entries import Kind

# Sorts are the types of expressions: int, bool, str, flags, type, value, attribute, and
# lists of any of these, such as list[int].
INT, BOOL, STR, FLAGS = "int", "bool", "str", "flags"
TYPE, VALUE, ATTRIBUTE = "type", "value", "attribute"
INTS, TYPES, VALUES = "list[int]", "list[type]", "list[value]"


def list_of(sort: str) -> str:
    return f"list[{sort}]"


def element_sort(sort: str) -> str | None:
    return sort[5:-1] if sort.startswith("list[") else None


def holds_numbers(sort: str) -> bool:
    element = element_sort(sort)
    return sort == INT if element is None else holds_numbers(element)


@dataclass(frozen=True, slots=True)
class Ref:
    """A Python name in a generated module, or in `opgen.ir` if `package` is empty."""

    name: str
    package: str = ""
    module: str = ""
    is_bundled: bool = False
    # For a dialect's type or attribute: the literal that its text always starts with.
    opener: str = ""


@dataclass(frozen=True, slots=True)
class Expr:
    """A node of an expression. By `form`, `value` and `args` are:

    literal: the value. name: the name. exact: a builtin type's text. call: a runtime
    function's name, and its arguments. hook: likewise, for a hook. binary, compare,
    boolean: the operator and its operands. not, negative, type_of, spread: one operand.
    if: condition, then, else. list: items and spreads. slice: list, start, stop, step.
    each: `all`, `any` or `list`; the body, the filter, then a `loop` for each variable,
    whose value is its name and whose argument is its source. shaped: a Ref, element and
    sizes. make: a Ref and its parameters. field: a name; the type, and a `class` node.
    matches: the type that is tested against `pattern`, then the names in that.
    """

    form: str
    sort: str
    value: int | float | str | Ref | None = None
    args: tuple[Expr, ...] = ()
    # Whether a dynamic size, or the value of an operand, can make this unknown.
    may_be_unknown: bool = False
    pattern: Pattern | None = None
    # The kind of the attribute that it comes from; for a list, that of the elements.
    kind: Kind | None = field(default=None, compare=False)

    def names(self) -> Iterator[str]:
        """Yield the free names, in order of appearance."""
        if self.form == "name":
            yield str(self.value)
        own = {arg.value for arg in self.args if arg.form == "loop"}
        for arg in self.args:
            yield from (n for n in arg.names() if arg.form == "loop" or n not in own)

    def substitute(self, known: Mapping[str, Expr]) -> Expr:
        """Replace names. A value whose type is given stands for that type."""
        if self.form == "name":
            return known.get(str(self.value), self)
        args = tuple(arg.substitute(known) for arg in self.args)
        if self.form == "type_of" and args[0].sort == TYPE:
            return args[0]
        if self.form == "call" and self.value == "types" and args[0].sort == TYPES:
            return args[0]
        return replace(self, args=args)


def call(function: str, sort: str, *args: Expr) -> Expr:
    return Expr("call", sort, function, args, may_be_unknown=sort in (INT, INTS))


@dataclass(frozen=True, slots=True)
class Pattern:
    """A node of a type pattern. By `form`:

    any: `_`. variable: `name`. exact: the builtin type `name`. builtin: the builtin set
    `name`. set: `ref`, with its pattern as the one part. class: any instance of `ref`.
    shaped: `ref`, an element and sizes; `...` alone leaves out the sizes, and the
    `name` "open" marks one that fits several types. parametric:
    `ref` and a `field` for each parameter, whose `name` is the parameter's and whose one
    part is its pattern. list: items. spread: one part. either, both: their parts.
    computed: equal to `expression`. where: `expression` holds for `self`.
    """

    form: str
    text: str
    sort: str = TYPE
    name: str = ""
    ref: Ref | None = None
    parts: tuple[Pattern, ...] = ()
    expression: Expr | None = None

    def walk(self) -> Iterator[Pattern]:
        yield self
        if self.form != "set":
            for part in self.parts:
                yield from part.walk()

    def variables(self) -> list[str]:
        return [part.name for part in self.walk() if part.form == "variable"]

    def needs(self) -> list[str]:
        """Return the names that its expressions use."""
        expressions = [part.expression for part in self.walk() if part.expression]
        return [name for each in expressions for name in each.names() if name != "self"]

    def conjuncts(self) -> tuple[Pattern, ...]:
        return self.parts if self.form == "both" else (self,)

    def common_class(self) -> Ref | None:
        """Return the class that all its types have, if it names one."""
        forms = ("class", "shaped", "parametric")
        return next((part.ref for part in self.conjuncts() if part.form in forms), None)

    def choices(self) -> tuple[Pattern, ...]:
        """Return the alternatives, with sets spelled out."""
        if self.form in ("either", "set"):
            return tuple(choice for part in self.parts for choice in part.choices())
        return (self,)

    @property
    def may_scale(self) -> bool:
        """Whether a shaped pattern can match a vector, whose sizes may be scalable."""
        return self.ref in (Ref("VectorType"), Ref("ShapedType"))

    def built(self) -> Expr | None:
        """Return the one type that matches once all names are bound, if there is one."""
        if self.form == "variable":
            return Expr(
                "name", self.sort, self.name, may_be_unknown=self.sort in (INT, INTS)
            )
        if self.form == "exact":
            return Expr("exact", TYPE, self.name)
        if self.form == "computed":
            return self.expression
        found = [part.built() for part in self.parts]
        parts = tuple(part for part in found if part is not None)
        if self.form == "both" or self.form == "set" and parts:
            return parts[0] if parts else None
        is_open = self.form == "shaped" and (len(parts) != 2 or self.name == "open")
        if is_open or len(parts) != len(found):
            return None
        if self.form == "field":
            return parts[0]
        if self.form in ("list", "spread"):
            return Expr(self.form, self.sort, None, parts, may_be_unknown=True)
        if self.form in ("shaped", "parametric"):
            return Expr(
                "shaped" if self.form == "shaped" else "make", TYPE, self.ref, parts
            )
        return None

    def bindings(self, subject: Expr) -> Iterator[tuple[str, Expr]]:
        """Yield what each variable is, given that `subject` matches."""
        if self.form == "variable":
            yield self.name, subject
        elif self.form == "both":
            for part in self.parts:
                yield from part.bindings(subject)
        elif self.form == "shaped":
            yield from self.parts[0].bindings(call("element", TYPE, subject))
            for sizes in self.parts[1:]:
                yield from sizes.bindings(call("sizes_in", INTS, subject))
        elif self.form == "parametric":
            owner = Expr("class", TYPE, self.ref)
            for part in self.parts:
                yield from part.parts[0].bindings(
                    Expr("field", part.sort, part.name, (subject, owner))
                )
        elif self.form == "list":
            for index, part in enumerate(self.parts):
                if part.form == "spread":
                    if len(self.parts) == 1:
                        yield from part.parts[0].bindings(subject)
                    return
                yield from part.bindings(
                    call("item", part.sort, subject, Expr("literal", INT, index))
                )
