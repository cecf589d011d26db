"""Parses an assembly format, in the syntax of MLIR's ODS, into a tree."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

from opgen.ir.support.strings import is_identifier
from opgen.model.entries import Attribute, Element, Member

from ..source.nodes import Map, Text
from ..source.problems import Fault, Location, Report, Skip, suggestion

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
}  # fmt: skip
DEFINITION_DIRECTIVES = _SHARED | {"params": 0, "struct": None}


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
        return "<" * (bool(definition.get("parameters")) and "print" not in definition)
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
        found = self._next == token
        self._index += found
        return found

    def _expect(self, token: str, why: str) -> None:
        if not self._accept(token):
            raise Fault(self._here(), f"expected '{token}' {why}")

    def sequence(self, until: tuple[str, ...], depth: int) -> tuple[Element, ...]:
        elements: list[Element] = []
        while self._next not in until:
            element = self._element(depth)
            if element.form == "named-attrs":
                elements += self._named_attributes(element.location)
            else:
                elements.append(
                    replace(element, is_anchor=True) if self._accept("^") else element
                )
        return tuple(elements)

    def _named_attributes(self, at: Location) -> list[Element]:
        """`named-attrs` is short for `name = $name,` for each attribute in turn."""
        elements: list[Element] = []
        for member in self._members.values():
            if isinstance(member, Attribute):
                variable = Element(
                    "variable", at, member=member, is_anchor=not member.is_one
                )
                name, equals, comma = (
                    Element("literal", at, t) for t in (member.name, "=", ",")
                )
                parts = (name, equals, variable, comma)
                elements += (
                    parts if member.is_one else [Element("group", at, children=parts)]
                )
        return elements

    def _element(self, depth: int) -> Element:
        token, at = self._next, self._here()
        if not token or depth > _MOST_DEPTH:
            raise Fault(
                at,
                (
                    "the format nests too deeply"
                    if token
                    else "the format ends too early; close its parentheses"
                ),
            )
        self._index += 1
        if token[0] == "`" and len(token) > 1:
            return self._literal(token[1:-1], at)
        if token == "`":
            raise Fault(at, "this literal is never closed; add a backtick")
        if token[0] == "$":
            if token[1:] not in self._members:
                raise Skip  # check_variables has reported it.
            return Element("variable", at, member=self._members[token[1:]])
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
            return Element("space", at, _SPACES[text])
        if text not in _PUNCTUATION and not is_identifier(text):
            raise Fault(
                at,
                f"a literal is one keyword or one of {' '.join(_PUNCTUATION)}; split `{text}` up",
            )
        return Element("literal", at, text)

    def _group(self, at: Location, depth: int) -> Element:
        then, otherwise = self.sequence((")",), depth), ()
        self._index += 1
        group = Element("group", at, children=then, otherwise=otherwise)
        if self._accept(":"):
            self._expect("(", "to open the else branch")
            group = replace(group, otherwise=self.sequence((")",), depth))
            self._index += 1
        self._expect(
            "?", "after an optional group; a literal parenthesis goes in backticks"
        )
        return group

    def _directive(self, name: str, at: Location, depth: int) -> Element:
        count, text = self._directives[name], ""
        if count == 0:
            return Element(name, at)
        if name == "custom":
            self._expect("<", "and the directive's name")
            text = self._next
            if not text.isidentifier() or not text.isascii():
                raise Fault(self._here(), "expected the custom directive's name")
            self._index += 1
            self._expect(">", "after the directive's name")
        self._expect("(", f"after {name}")
        children: list[Element] = []
        while self._next != ")":
            if children:
                self._expect("|" if name == "oilist" else ",", "or ')'")
            if name == "oilist":
                children.append(
                    Element(
                        "clause",
                        self._here(),
                        children=self.sequence(("|", ")"), depth),
                    )
                )
            else:
                children.append(self._element(depth))
        self._index += 1
        if count is not None and len(children) != count:
            raise Fault(at, f"{name} takes {count} argument{'s' * (count > 1)}")
        if name in ("oilist", "struct") and not children:
            raise Fault(at, f"this {name} is empty; remove it")
        if name == "qualified":
            return replace(children[0], is_qualified=True)
        return Element(name, at, text, children=tuple(children))
