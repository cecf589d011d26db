"""Reads `computes: {numpy: package.function(arguments)}`."""

from __future__ import annotations

import ast

from opgen.model.behaviour.formulas import ArrayCall

from ..source.nodes import Map
from ..source.problems import Fault
from ..source.scope import Scope
from ..source.snippets import Snippet, dotted
from ..terms.bindings import Variables
from ..terms.patterns import Reader
from .names import note_used


def read_array_call(node: Map, variables: Variables, scope: Scope) -> ArrayCall | None:
    entry = node.get("computes")
    if not isinstance(entry, Map) or "numpy" not in entry:
        return None
    snippet = Snippet(entry["numpy"])
    call = snippet.tree
    name = dotted(call.func) if isinstance(call, ast.Call) else None
    if not isinstance(call, ast.Call) or call.keywords or not name or "." not in name:
        raise Fault(
            entry["numpy"].location,
            "write a call with the function's module, and arguments by position, "
            "as in numpy.cumsum(input, axis)",
        )
    arguments = tuple(
        Reader(snippet, scope, variables).expression(x) for x in call.args
    )
    for each in arguments:
        note_used(each, variables, scope)
    module, _, function = name.rpartition(".")
    if module.partition(".")[0] == "np":
        # Folding passes over a module that cannot be imported, so nothing else would tell.
        scope.report.warn(
            snippet.locate(call),
            f"'np' is imported by that name; write numpy{name.removeprefix('np')}",
        )
    return ArrayCall(module, function, arguments)
