"""Reads the Python-like text of an expression or a pattern into a syntax tree. Nothing is ever evaluated."""

from __future__ import annotations

import ast
import keyword
import re
import warnings

from opgen.model.problems import Location

from .nodes import Text
from .problems import Fault

MOST_CHARACTERS = 20_000
MOST_DEPTH = 40


# A base's patterns are read again for each op that extends it. Trees are never changed.
_trees: dict[str, ast.expr] = {}
_MOST_REMEMBERED = 4096


class Snippet:
    """The part of `text` from `start` to `end`, as a `tree` that can be traced back."""

    def __init__(self, text: Text, start: int = 0, end: int | None = None) -> None:
        self.text = text
        raw = text[start:end]
        self._start = start + len(raw) - len(raw.lstrip())
        self._source = re.sub(r"[\n\r\f]", " ", raw.strip())
        self.tree = _trees.get(self._source) or self._parse()
        if len(_trees) < _MOST_REMEMBERED:
            _trees[self._source] = self.tree

    def _parse(self) -> ast.expr:
        here = (
            self.text.at(self._start) if len(self._source) > MOST_CHARACTERS else None
        )
        if here is not None:
            raise Fault(here, f"an expression has at most {MOST_CHARACTERS} characters")
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                tree = ast.parse(self._source, mode="eval").body
        except SyntaxError as error:
            offset = self._start + max((error.offset or 1) - 1, 0)
            raise Fault(
                self.text.at(offset), f"cannot read this: {error.msg}{self._hint()}"
            ) from None
        except (ValueError, RecursionError, MemoryError):
            raise Fault(
                self.text.location, "cannot read this: it is too complex"
            ) from None
        level: list[ast.AST] = [tree]
        for _ in range(MOST_DEPTH):
            level = [child for node in level for child in ast.iter_child_nodes(node)]
            if not level:
                return tree
        raise Fault(
            self.text.location,
            f"an expression nests {MOST_DEPTH} deep at most; split it up",
        )

    def _hint(self) -> str:
        source = self._source
        if not source:
            return "; YAML reads ' #' as a comment, so put the text in quotes"
        if re.search("[“”‘’]", source):
            return "; write straight quotes"
        if source.count("[") != source.count("]") or source.count("(") != source.count(
            ")"
        ):
            return "; inside YAML's [...] or {...}, put text with commas in quotes"
        if "&&" in source or "||" in source:
            return "; write 'and' and 'or'"
        if "<" in source and source.endswith(">"):
            return (
                "; write a type's parameters in square brackets, as in tensor[f32, 4]"
            )
        if re.match(r"lambda +\*?\w", source) and ":" not in source:
            return "; put ':' behind a lambda's names"
        if name := re.search(r"(?:^|[(\[,=]) *([$%]([A-Za-z_]\w*))", source):
            return f"; write a name as '{name[2]}', not '{name[1]}'"
        # A lambda with its ':' is meant as one.
        for word in re.findall(r"\w+", re.sub(r"\blambda\b[^:()]*:", "", source)):
            if (
                keyword.iskeyword(word)
                and word not in "and or not if else for in".split()
            ):
                return (
                    f"; '{word}' is a Python keyword, so expressions call it '{word}_'"
                )
        return ""

    def locate(self, node: ast.AST) -> Location:
        before = self._source.encode()[: getattr(node, "col_offset", 0)]
        return self.text.at(self._start + len(before.decode(errors="ignore")))

    def fault(self, node: ast.AST, message: str) -> Fault:
        return Fault(self.locate(node), message)

    def source(self, node: ast.expr) -> str:
        return self._source.encode()[node.col_offset : node.end_col_offset].decode()


def dotted(node: ast.AST) -> str | None:
    """Return `a` or `a.b` for a name, and None for anything else."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute) and (owner := dotted(node.value)):
        return f"{owner}.{node.attr}"
    return None


def subscript(node: ast.expr) -> tuple[str | None, list[ast.expr] | None]:
    """Split `Name[a, b]` into its name and arguments; a bare name has None for those."""
    if not isinstance(node, ast.Subscript):
        return dotted(node), None
    inner = node.slice
    return dotted(node.value), (
        list(inner.elts) if isinstance(inner, ast.Tuple) else [inner]
    )
