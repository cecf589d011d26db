"""Reads `implied`: the `lambda` that builds a region which nobody has to write."""

from __future__ import annotations

import ast

from opgen.model.expressions import Expr

from ..rewrites.expressions import RuleReader
from ..source.nodes import Map
from ..source.problems import Fault
from ..source.scope import Scope
from ..source.snippets import Snippet
from ..terms.bindings import Variables
from ..terms.member_lists import Members
from .names import note_used


def read_implied_body(
    node: Map, members: Members, variables: Variables, scope: Scope
) -> Expr | None:
    region = next((each for each in members.regions if each.is_implied), None)
    if region is None:
        return None
    text = node["regions"][region.name]["implied"]
    if len(members.regions) > 1 or not region.is_one or region.arguments is None:
        raise Fault(
            text.location,
            "an implied region must be the op's only one, and have 'arguments'",
        )
    snippet = Snippet(text)
    if not isinstance(snippet.tree, ast.Lambda):
        raise Fault(text.location, "write a lambda, as in lambda x: yield_(x)")
    body = RuleReader(snippet, scope, variables).checks().region(region, snippet.tree)
    note_used(body, variables, scope)
    return body
