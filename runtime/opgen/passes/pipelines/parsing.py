"""Reads MLIR's syntax for pipelines.

pipeline := (entry ("," entry)*)?
entry    := op-name "(" pipeline ")" | pass-name ("{" option* "}")?
option   := name ("=" value)?
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from ...ir.builtin.locations import locate
from ...ir.core.dialects import find_dialect, op_class
from ...ir.rewriting.rule_sets import find_rule_set
from ...ir.support.errors import Error, suggestion
from ...ir.support.limits import NESTING
from ...ir.support.source import Source
from ...ir.support.strings import shorten
from ..declared import Pass
from .options import find_option, spelling, value_of
from .registry import REWRITE, find_pass, is_rule_set, pass_names

ANY = "any"
_NAME = re.compile(r"[\w.$-]+")
_SPACE = re.compile(r"\s*")


class Step(NamedTuple):
    """A pass, with the options that were given, by the names of its arguments."""

    definition: Pass
    arguments: Mapping[str, object]


class Nest(NamedTuple):
    """A pipeline for each op of one name that lies directly inside."""

    anchor: str
    pipeline: Pipeline


Pipeline = tuple[Step | Nest, ...]


def parse_pipeline(text: str) -> Pipeline:
    if not isinstance(text, str):
        raise Error(f"give the pipeline as a string, not {shorten(repr(text))}")
    reader = _Reader(Source(text, "<pipeline>"), 0)
    pipeline = reader.pipeline(0)
    reader.finish("`,` or the end of the pipeline")
    return pipeline


def parse_flag(definition: Pass, flag: str) -> Step:
    """Read the options in a flag such as `--name=limit=4 mode=fast`."""
    name, equals, _ = flag.partition("=")
    reader = _Reader(Source(flag, "<command line>"), len(name + equals))
    step = reader.step(definition, is_braced=reader.take("{"))
    reader.finish("an option's name")
    return step


class _Reader:
    def __init__(self, source: Source, start: int) -> None:
        self._source, self._text, self._at = source, source.text, start

    def pipeline(self, depth: int) -> Pipeline:
        if depth > NESTING:
            raise self._error(f"the pipeline nests more than {NESTING} deep")
        if self._peek() in ("", ")"):
            return ()
        entries = [self._entry(depth)]
        while self.take(","):
            entries.append(self._entry(depth))
        return tuple(entries)

    def _entry(self, depth: int) -> Step | Nest:
        name, start = self._name("the name of a pass or an op")
        if self.take("("):
            if name != ANY:
                with self._blaming(start):
                    _check_anchor(name)
            pipeline = self.pipeline(depth + 1)
            if not self.take(")"):
                raise self._expected("`,` or `)`")
            return Nest(name, pipeline)
        with self._blaming(start):
            definition = _known_pass(name)
        if self.take("{"):
            return self.step(definition, is_braced=True)
        with self._blaming(start):
            return _checked(Step(definition, {}))

    def step(self, definition: Pass, is_braced: bool) -> Step:
        arguments: dict[str, object] = {}
        first = self._at
        while self._peek() not in ("", "}"):
            name, start = self._name("an option's name")
            with self._blaming(start):
                option = find_option(definition, name)
                argument = option.argument or option.name
                if argument in arguments:
                    raise Error(f"the option '{spelling(option)}' is given twice")
            text = None
            if self.take("="):
                start, text = self._at, self._value()
            with self._blaming(start):
                arguments[argument] = value_of(option, text)
        if is_braced and not self.take("}"):
            raise self._expected("`}`")
        with self._blaming(first):
            return _checked(Step(definition, arguments))

    def _value(self) -> str:
        """Read up to a space or `}` that is outside all quotes and braces."""
        text, start, depth = self._text, self._at, 0
        while self._at < len(text):
            character = text[self._at]
            if not depth and (character == "}" or character.isspace()):
                break
            if character in "\"'":
                end = text.find(character, self._at + 1)
                if end < 0:
                    raise self._error("this quote is never closed")
                self._at = end
            depth += {"{": 1, "}": -1}.get(character, 0)
            self._at += 1
        if depth:
            raise self._expected("`}`")
        return text[start : self._at]

    def finish(self, wanted: str) -> None:
        if self._peek():
            raise self._expected(wanted)

    def take(self, mark: str) -> bool:
        if self._peek() != mark:
            return False
        self._at += 1
        return True

    def _peek(self) -> str:
        if space := _SPACE.match(self._text, self._at):
            self._at = space.end()
        return self._text[self._at : self._at + 1]

    def _name(self, wanted: str) -> tuple[str, int]:
        self._peek()
        found = _NAME.match(self._text, self._at)
        if found is None:
            raise self._expected(wanted)
        self._at = found.end()
        return found[0], found.start()

    def _expected(self, wanted: str) -> Error:
        found = f"`{self._peek()}`" if self._peek() else "the end"
        return self._error(f"expected {wanted}, not {found}")

    def _error(self, message: str) -> Error:
        return Error(message, locate(self._source, self._at))

    @contextmanager
    def _blaming(self, offset: int) -> Iterator[None]:
        try:
            yield
        except Error as error:
            raise Error(error.message, locate(self._source, offset)) from None


def _known_pass(name: str) -> Pass:
    found = find_pass(name)
    if found is None:
        if _is_op(name):
            raise Error(
                f"'{name}' is an op; write its passes behind it, as in {name}(cse)"
            )
        if is_rule_set(name):
            raise Error(f"'{name}' is a rule set; write rewrite{{sets={name}}}")
        known = pass_names()
        hint = suggestion(name, known) or f"; the passes are {', '.join(known)}"
        raise Error(f"unknown pass '{shorten(name)}'{hint}")
    return found


def _is_op(name: str) -> bool:
    prefix, _, mnemonic = name.partition(".")
    dialect = find_dialect(prefix) if mnemonic else None
    return dialect is not None and mnemonic in dialect.ops


def _check_anchor(name: str) -> None:
    if "." not in name:
        advice = "; a pass takes its options in braces" if find_pass(name) else ""
        raise Error(
            f"expected `{ANY}` or an op's full name, not '{shorten(name)}'{advice}"
        )
    op_class(name)


def _checked(step: Step) -> Step:
    if step.definition is REWRITE:
        sets = step.arguments.get("sets")
        if not isinstance(sets, tuple) or not sets:
            raise Error("name the rule sets, as in rewrite{sets=first,second}")
        for name in sets:
            find_rule_set(name)
    return step
