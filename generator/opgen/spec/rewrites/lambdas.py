"""Reads the head of a `lambda`, with which a rule builds the block of a region."""

from __future__ import annotations

import ast
from collections.abc import Container

from opgen.ir.core.layout import counted
from opgen.model.expressions import Items, Spread
from opgen.model.members import Region

from ..source.snippets import Snippet


def lambda_names(
    region: Region, node: ast.Lambda, taken: Container[str], snippet: Snippet
) -> tuple[tuple[str, ...], str]:
    """Return the names for the block's arguments, and that for a list of the rest."""
    head = node.args
    if head.posonlyargs or head.kwonlyargs or head.kwarg:
        raise snippet.fault(node, "write plain names here, and perhaps *rest last")
    seen: set[str] = set()
    for each in filter(None, [*head.args, head.vararg]):
        if each.arg in taken or each.arg in seen or not each.arg.isascii():
            raise snippet.fault(each, f"'{each.arg}' is taken; choose another name")
        seen.add(each.arg)
    if region.arguments is None:
        if len(head.defaults) != len(head.args) or head.vararg:
            raise snippet.fault(
                node,
                f"the op does not say what '{region.name}' takes; "
                "give each argument's type, as in lambda x=f32: ...",
            )
    elif head.defaults:
        raise snippet.fault(
            head.defaults[0], f"the op says what '{region.name}' takes; remove this"
        )
    else:
        _check_count(region, node, snippet)
    return tuple(each.arg for each in head.args), head.vararg.arg if head.vararg else ""


def _check_count(region: Region, node: ast.Lambda, snippet: Snippet) -> None:
    """Where the spec does not tell the count, the runtime checks it."""
    types = region.arguments
    if isinstance(types, Items) and not any(isinstance(t, Spread) for t in types.items):
        count, named = len(types.items), len(node.args.args)
        if named > count or named < count and not node.args.vararg:
            raise snippet.fault(
                node, f"'{region.name}' has {counted(count, 'argument')}, not {named}"
            )
