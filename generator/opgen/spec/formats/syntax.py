"""Parses an assembly format, in the syntax of MLIR's ODS, into a tree."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from opgen.ir.core.layout import counted
from opgen.ir.support.strings import is_identifier
from opgen.model import formats as f
from opgen.model.formats import Element, SectionName
from opgen.model.kinds import dynamic_operand
from opgen.model.members import Attribute, Member
from opgen.model.problems import Location

from ..source.nodes import Map, Text
from ..source.problems import Fault, Report, Skip, suggestion
from . import directives

_TOKEN = re.compile(r"`[^`]*`|\$\w+(?:\.\w+)*|[A-Za-z_][\w-]*|\S")
_PUNCTUATION = ("->", "...", *":,=<>(){}[]?+*-|/")
_SPACES = {"": "", " ": " ", "\\n": "\n"}
_MOST_DEPTH = 12
_MOST_TOKENS = 2000

# Each directive, with the number of arguments in its parentheses; None is any number.
_SHARED: dict[str, int | None] = {"qualified": 1, "ref": 1, "custom": None}
OP_DIRECTIVES = _SHARED | {
    "attr-dict": 0, "attr-dict-with-keyword": 0, "no-attr-dict": 0, "prop-dict": 0,
    "named-attrs": 0, "function-signature": 0, "operands": 0, "results": 0, "regions": 0,
    "successors": 0, "type": 1, "functional-type": 2, "oilist": None,
    **dict.fromkeys(map(str, directives.USAGE)),
}  # fmt: skip
DEFINITION_DIRECTIVES = _SHARED | {"params": 0, "struct": None}


_SECTIONS: tuple[SectionName, ...] = ("operands", "results", "regions", "successors")
_NAMES: dict[type[Element], str] = {
    f.Token: "literal",
    f.Space: "space",
    f.Variable: "variable",
    f.Types: "type",
    f.FunctionalType: "functional-type",
    f.NoDictionary: "no-attr-dict",
    f.Properties: "prop-dict",
    f.Signature: "function-signature",
    f.Parameters: "params",
    f.Group: "group",
    f.Clause: "clause",
    f.Clauses: "oilist",
    f.Custom: "custom",
    f.Reference: "ref",
    f.Struct: "struct",
}


def directive_name(element: Element) -> str:
    if isinstance(element, f.Section | f.Directive):
        return element.name
    if isinstance(element, f.Dictionary):
        return "attr-dict-with-keyword" if element.has_keyword else "attr-dict"
    return _NAMES[type(element)]


def check_variables(text: Text, names: Collection[str], report: Report) -> None:
    """Report each variable that is not declared. This needs no member to be resolved."""
    for token in islice(_TOKEN.finditer(text), _MOST_TOKENS):
        if token[0][0] == "$" and (name := token[0][1:]) not in names:
            hint = suggestion(name, names) or "; declare it, or remove this"
            report.add(text.at(token.start()), f"'{name}' is not declared{hint}")


def parse_format(
    text: Text, members: Sequence[Member], directives: dict[str, int | None]
) -> tuple[Element, ...]:
    return _Parser(text, members, directives).sequence(until=("",), depth=0)


def opener(definition: Map) -> str:
    """Return the literal that starts the text behind a type's or attribute's name.

    This is needed before any format can be parsed, since types refer to each other.
    """
    if "format" not in definition:
        return "<" if definition.get("parameters") and "print" not in definition else ""
    words = _TOKEN.findall(definition["format"])
    start = next((word for word in words if word != "``"), "")
    if definition.get("parameters", {}).get(start[1:]) == "Verbatim":
        return "<"
    if (
        words[:1] == ["("]
        and words[-1] == "?"
        and ":" not in words
        and words.count("?") == 1
    ):
        del words[0]
    first = words[0] if words else ""
    return first[1:-1] if first[:1] == "`" and first[1:-1] not in _SPACES else ""


class _Parser:
    def __init__(
        self, text: Text, members: Sequence[Member], directives: dict[str, int | None]
    ) -> None:
        self._text, self._directives = text, directives
        self._members = {member.name: member for member in members}
        self._tokens = [(m[0], m.start()) for m in _TOKEN.finditer(text)] + [
            ("", len(text))
        ]
        self._index = 0
        if len(self._tokens) > _MOST_TOKENS:
            raise Fault(text.location, f"a format has {_MOST_TOKENS} tokens at most")

    @property
    def _next(self) -> str:
        return self._tokens[self._index][0]

    def _here(self) -> Location:
        return self._text.at(self._tokens[self._index][1])

    def _accept(self, token: str) -> bool:
        if self._next != token:
            return False
        self._index += 1
        return True

    def _expect(self, token: str, why: str) -> None:
        if not self._accept(token):
            raise Fault(self._here(), f"expected '{token}' {why}")

    def sequence(self, until: tuple[str, ...], depth: int) -> tuple[Element, ...]:
        elements: list[Element] = []
        while self._next not in until:
            at = self._here()
            if "named-attrs" in self._directives and self._accept_named_attributes():
                elements += self._named_attributes(at)
            else:
                element = self._with_numbers(self._element(depth))
                elements.append(replace(element, is_anchor=self._accept("^")))
                self._check_end(element)
        return tuple(elements)

    def _with_numbers(self, element: Element) -> Element:
        """An operand of a `Mixed` list stands for the whole list."""
        name, at = getattr(f.member_of(element), "name", None), element.location
        for each in self._members.values():
            if isinstance(each, Attribute) and dynamic_operand(each.kind) == name:
                parts = element, f.Variable(each, location=at)
                return f.Directive("mixed", parts, location=at)
        return element

    def _check_end(self, element: Element) -> None:
        is_list = isinstance(element, f.Directive) and element.name in directives.LISTS
        if is_list and (self._next[:1] != "`" or self._next[1:-1] in _SPACES):
            raise Fault(
                element.location, "put a literal, such as `]`, behind this list"
            )

    def _accept_named_attributes(self) -> bool:
        # Format 1 allows `qualified` around it, to no effect.
        for spelling in (["named-attrs"], ["qualified", "(", "named-attrs", ")"]):
            ahead = self._tokens[self._index : self._index + len(spelling)]
            if [token for token, _ in ahead] == spelling:
                self._index += len(spelling)
                return True
        return False

    def _named_attributes(self, at: Location) -> Iterator[Element]:
        """`named-attrs` is short for `name = $name,` for each attribute in turn."""
        for member in self._members.values():
            if isinstance(member, Attribute):
                parts = (
                    f.Token(member.name, location=at),
                    f.Token("=", location=at),
                    f.Variable(member, location=at, is_anchor=not member.is_one),
                    f.Token(",", location=at),
                )
                yield from parts if member.is_one else [f.Group(parts, location=at)]

    def _element(self, depth: int) -> Element:
        token, at = self._next, self._here()
        if not token:
            raise Fault(at, "the format ends too early; close its parentheses")
        if depth > _MOST_DEPTH:
            raise Fault(at, "the format nests too deeply")
        self._index += 1
        if token[0] == "`" and len(token) > 1:
            return self._literal(token[1:-1], at)
        if token == "`":
            raise Fault(at, "this literal is never closed; add a backtick")
        if token[0] == "$":
            if token[1:] not in self._members:
                raise Skip  # check_variables has reported it.
            return f.Variable(self._members[token[1:]], location=at)
        if token == "(":
            return self._group(at, depth + 1)
        if token not in self._directives:
            hint = (
                f"; write ${token}"
                if token in self._members
                else suggestion(token, self._directives)
            )
            raise Fault(
                at,
                f"'{token}' is not a directive{hint or '; put a literal in backticks'}",
            )
        return self._directive(token, at, depth + 1)

    def _literal(self, text: str, at: Location) -> Element:
        if text in _SPACES:
            return f.Space(_SPACES[text], location=at)
        if text not in _PUNCTUATION and not is_identifier(text):
            raise Fault(
                at,
                f"a literal is one keyword or one of {' '.join(_PUNCTUATION)}; split `{text}` up",
            )
        return f.Token(text, location=at)

    def _group(self, at: Location, depth: int) -> Element:
        then = self._branch(depth)
        otherwise: tuple[Element, ...] = ()
        if self._accept(":"):
            self._expect("(", "to open the else branch")
            otherwise = self._branch(depth)
        self._expect(
            "?", "after an optional group; a literal parenthesis goes in backticks"
        )
        return f.Group(then, otherwise, location=at)

    def _branch(self, depth: int) -> tuple[Element, ...]:
        elements = self.sequence((")",), depth)
        self._index += 1
        return elements

    def _directive(self, name: str, at: Location, depth: int) -> Element:
        count = self._directives[name]
        if count == 0:
            return _bare_directive(name, at)
        own_name = self._custom_name() if name == "custom" else ""
        self._expect("(", f"after {name}")
        if name in ("oilist", "struct") and self._next == ")":
            raise Fault(at, f"this {name} is empty; remove it")
        if name == "oilist":
            return f.Clauses(tuple(self._clauses(depth)), location=at)
        arguments: list[Element] = []
        while not self._accept(")"):
            if arguments:
                self._expect(",", "or ')'")
            arguments.append(self._element(depth))
        if count is not None and len(arguments) != count:
            raise Fault(at, f"{name} takes {counted(count, 'argument')}")
        for own in directives.USAGE:
            if name == own:
                return directives.directive(own, arguments, at)
        if name == "qualified":
            return replace(arguments[0], is_qualified=True)
        if name == "type":
            return f.Types(arguments[0], location=at)
        if name == "ref":
            return f.Reference(arguments[0], location=at)
        if name == "functional-type":
            return f.FunctionalType(arguments[0], arguments[1], location=at)
        if name == "struct":
            return f.Struct(tuple(arguments), location=at)
        return f.Custom(own_name, tuple(arguments), location=at)

    def _custom_name(self) -> str:
        self._expect("<", "and the directive's name")
        name = self._next
        if not name.isidentifier() or not name.isascii():
            raise Fault(self._here(), "expected the custom directive's name")
        self._index += 1
        self._expect(">", "after the directive's name")
        return name

    def _clauses(self, depth: int) -> Iterator[f.Clause]:
        while True:
            at = self._here()
            yield f.Clause(self.sequence(("|", ")"), depth), location=at)
            if self._accept(")"):
                return
            self._expect("|", "or ')'")


def _bare_directive(name: str, at: Location) -> Element:
    for section in _SECTIONS:
        if name == section:
            return f.Section(section, location=at)
    if name.startswith("attr-dict"):
        return f.Dictionary(has_keyword=name.endswith("keyword"), location=at)
    for form in (f.NoDictionary, f.Properties, f.Signature, f.Parameters):
        if _NAMES[form] == name:
            return form(location=at)
    raise Fault(at, f"{name} cannot be an argument; move it out")
