"""Reads `infer`: the types that builders give to results that may have others."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from opgen.model.constraints import Constraint, Let, Match, mentioned_names
from opgen.model.expressions import Expr
from opgen.model.problems import Location
from opgen.model.sorts import TYPE

from ..source.nodes import Map
from ..source.problems import Fault, suggestion
from ..source.scope import Scope
from ..source.snippets import Snippet
from ..terms.bindings import Variables
from ..terms.member_lists import Members
from ..terms.patterns import Reader


def read_preferred(
    node: Map, scope: Scope, variables: Variables, members: Members
) -> dict[str, Expr]:
    singles = [result.name for result in members.results if result.is_one]
    preferred = {}
    for name, text in node.get("infer", {}).items():
        with scope.report.guard():
            if name not in singles and name not in members.broken:
                hint = suggestion(name, singles)
                raise Fault(name.location, f"'{name}' is not a single result{hint}")
            if isinstance(text, Map):
                if len(members.results) > 1:
                    raise Fault(name.location, "a hook infers only an op's one result")
                continue
            snippet = Snippet(text)
            reader = Reader(snippet, scope, variables)
            preferred[str(name)] = reader.expression(snippet.tree, TYPE)
            continue
        if not isinstance(text, Map):
            variables.doubt(text, scope)
    return preferred


def inline_lets(
    preferred: Mapping[str, Expr],
    lets: Sequence[tuple[Let, Location]],
    constraints: Sequence[Constraint],
) -> tuple[dict[str, Expr], list[tuple[Let, Location]]]:
    """Move each `let` that no check needs into the types, so that it refuses no op."""
    checked: set[str] = set()
    for each in constraints:
        if not isinstance(each, Let):
            bare = Match(each.member) if isinstance(each, Match) else each
            checked.update(mentioned_names(bare))
    # A `let` sees only those above it.
    for let, _ in reversed(lets):
        if let.name in checked:
            checked.update(let.expression.names())
    moved: dict[str, Expr] = {}
    for let, _ in lets:
        if let.name not in checked:
            moved[let.name] = let.expression.substitute(moved)
    types = {name: type.substitute(moved) for name, type in preferred.items()}
    return types, [entry for entry in lets if entry[0].name in checked]
