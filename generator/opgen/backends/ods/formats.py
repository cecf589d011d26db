"""Writes a format as ODS reads it."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import assert_never

from opgen.model import formats as f
from opgen.model.formats import Element
from opgen.model.members import Parameter
from opgen.model.words import snake_case

from . import names

_WIDTH = 76


def directive(custom: f.Custom) -> str:
    """Return the name under which ODS finds the directive's hooks."""
    return names.hook_function(f"parse_{snake_case(custom.name)}").removeprefix("parse")


def call(directive: str, arguments: Sequence[Element]) -> str:
    return f"custom<{directive}>({_arguments(arguments)})"


def spelled_out(
    elements: Sequence[Element], replaced: Mapping[Element, str] = {}, end: str = ""
) -> list[str]:
    """Return the lines of a format. `replaced` has the text of some of its elements."""
    text = f"{_sequence(elements, replaced)} {end}"
    # A literal may be a space.
    text = re.sub("`[^`]*`", lambda found: found[0].replace(" ", "\0"), text)
    lines = textwrap.wrap(
        " ".join(text.split()), _WIDTH, break_long_words=False, break_on_hyphens=False
    )
    return [line.replace("\0", " ") for line in lines]


def _sequence(elements: Sequence[Element], replaced: Mapping[Element, str]) -> str:
    return " ".join(_marked(each, replaced) for each in elements)


def _arguments(elements: Sequence[Element]) -> str:
    return ", ".join(_marked(each, {}) for each in elements)


def _marked(element: Element, replaced: Mapping[Element, str]) -> str:
    text = replaced[element] if element in replaced else _element(element, replaced)
    if element.is_qualified and element not in replaced and _takes_qualified(element):
        text = f"qualified({text})"
    return f"{text}^" if element.is_anchor else text


def _takes_qualified(element: Element) -> bool:
    """A parameter's own printer knows whether to write the name."""
    member = f.subject_of(element)
    return member is not None and not isinstance(member, Parameter)


def _element(element: Element, replaced: Mapping[Element, str]) -> str:
    match element:
        case f.Token(text) | f.Space(text):
            return "`\\n`" if text == "\n" else f"`{text}`"
        case f.Variable(member):
            return f"${names.declared(member)}"
        case f.Section(name):
            return name
        case f.Types(target):
            return f"type({_element(target, {})})"
        case f.FunctionalType(inputs, results):
            return f"functional-type({_arguments((inputs, results))})"
        case f.Dictionary(has_keyword):
            return "attr-dict-with-keyword" if has_keyword else "attr-dict"
        case f.Properties():
            return "prop-dict"
        case f.Parameters():
            return "params"
        case f.NoDictionary() | f.Signature():
            return ""
        case f.Group(then, otherwise):
            other = f" : ({_sequence(otherwise, replaced)})" if otherwise else ""
            return f"({_sequence(then, replaced)}){other}?"
        case f.Clause(elements):
            return _sequence(elements, replaced)
        case f.Clauses(clauses):
            return f"oilist({' | '.join(_element(each, replaced) for each in clauses)})"
        case f.Custom(_, arguments):
            return call(directive(element), arguments)
        case f.Directive():
            raise AssertionError(f"{element.name} must be replaced")
        case f.Reference(target):
            return f"ref({_element(target, {})})"
        case f.Struct(fields):
            return f"struct({_arguments(fields)})"
        case _:
            assert_never(element)
