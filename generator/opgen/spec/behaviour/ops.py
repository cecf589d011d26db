"""Reads what an op does: its interfaces, its effects and its control flow."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from opgen.model import expressions as e
from opgen.model.behaviour import interfaces as i
from opgen.model.behaviour.interfaces import Answer, Effect, Implementation, Way
from opgen.model.expressions import Expr
from opgen.model.members import Region, Successor
from opgen.model.sorts import VALUE, VALUES, ListOf

from ..rewrites.expressions import RuleReader
from ..source.nodes import Map, Text
from ..source.problems import Fault, suggestion
from ..source.scope import Declared
from ..source.snippets import Snippet, dotted
from ..terms.bindings import Variables
from ..terms.member_lists import Members
from .implementations import Implementer, method_names, read_implementations
from .names import member_names, note_used


@dataclass(frozen=True)
class Behaviour:
    implementations: tuple[Implementation, ...]
    # None if the op does not list them.
    effects: tuple[Effect, ...] | None
    control_flow: tuple[Way, ...]


def read_behaviour(
    declared: Declared,
    node: Map,
    members: Members,
    variables: Variables,
    traits: tuple[str, ...],
) -> Behaviour:
    """Mistakes are only reported."""
    scope = declared.scope
    hook_methods = map(str, [*node.each("methods"), *node.each("class_methods")])
    who = Implementer(
        declared.key,
        "ops",
        variables,
        frozenset([*member_names(members.all()), *hook_methods]),
        scope,
    )
    found = read_implementations(node.get("implements", Map()), who)
    effects: list[Effect] = []
    for text in node.each("effects"):
        with scope.report.guard():
            effects.append(_effect(text, who))
    ways: list[Way] = []
    for entry in node.each("control_flow"):
        with scope.report.guard():
            ways += _ways(entry, members, who)
    with scope.report.guard():
        _check_needs(found, members, traits)
    with scope.report.guard():
        found += _stated(node, traits, found, who)
    found += _implied(members, traits, found, who)
    listed = tuple(effects) if "effects" in node else None
    return Behaviour(tuple(found), listed, tuple(ways))


def _values(snippet: Snippet, nodes: list[ast.expr], who: Implementer) -> Expr:
    """Read values and lists of values as one list."""
    items: list[Expr] = []
    for node in nodes:
        found = RuleReader(snippet, who.scope, who.variables).expression(node)
        if found.sort not in (VALUE, VALUES):
            raise snippet.fault(node, f"this is of sort {found.sort}, not a value")
        note_used(found, who.variables, who.scope)
        items.append(found if found.sort == VALUE else e.Spread(found, sort=VALUES))
    return e.Items(tuple(items), sort=VALUES)


def _effect(text: Text, who: Implementer) -> Effect:
    snippet = Snippet(text)
    tree = snippet.tree
    kind = dotted(tree.func if isinstance(tree, ast.Call) else tree) or ""
    if kind not in i.EFFECT_KINDS or getattr(tree, "keywords", None):
        hint = suggestion(kind, i.EFFECT_KINDS) if kind not in i.EFFECT_KINDS else ""
        hint = hint or "; write read, write, allocate or free, as in read(source)"
        raise snippet.fault(tree, f"'{text}' is not an effect{hint}")
    nodes = tree.args if isinstance(tree, ast.Call) else []
    values = _values(snippet, nodes, who) if nodes else None
    return Effect(kind, values, " ".join(text.split()))


def _ways(entry: Map, members: Members, who: Implementer) -> list[Way]:
    regions = {region.name: region for region in members.regions}

    def region(name: Text, *others: str) -> Region | None:
        if name not in regions and name not in others:
            known = [*regions, *others]
            hint = suggestion(name, known) or f"; write one of {', '.join(known)}"
            raise Fault(name.location, f"the op has no region '{name}'{hint}")
        return regions.get(name)

    if not regions:
        raise Fault(entry.location, "'control_flow' needs a region; add one")
    source = region(entry["from"]) if "from" in entry else None
    passes, text = None, entry.get("passes", "")
    if "passes" in entry:
        if source is not None:
            raise Fault(
                text.location, "a region passes what its terminator yields; remove this"
            )
        snippet = Snippet(text)
        passes = _values(snippet, [snippet.tree], who)
    return [
        Way(source, region(name, "results"), passes, " ".join(text.split()))
        for name in entry.each("to")
    ]


def _stated(
    node: Map, traits: tuple[str, ...], found: list[Implementation], who: Implementer
) -> list[Implementation]:
    """Return the interfaces whose one method the keys `effects` and `control_flow` give."""
    stated = []
    for key, interface in (("effects", i.EFFECTS), ("control_flow", i.REGION_BRANCH)):
        if key in node:
            where, (method,) = node.key(key).location, interface.methods
            if method.name in who.taken | method_names(found):
                raise Fault(
                    where, f"'{key}' gives the op '{method.name}', which it has already"
                )
            stated.append(Implementation(interface, (), where, is_implied=True))
    for each in (*found, *stated):
        if each.interface is i.EFFECTS and "pure" in traits and node.get("effects", 1):
            raise Fault(
                each.location, "a pure op has no effects; remove one of the two"
            )
    return stated


def _check_needs(
    found: list[Implementation], members: Members, traits: tuple[str, ...]
) -> None:
    lacks = {
        i.CALLABLE: "" if members.regions else "a region",
        i.REGION_BRANCH: "" if members.regions else "a region",
        i.BRANCH: "" if members.successors else "a successor",
        i.YIELD: "" if "terminator" in traits else "the trait 'terminator'",
    }
    for each in found:
        if lack := lacks.get(each.interface):
            raise Fault(
                each.location, f"'{each.interface.name}' needs {lack}; add that"
            )


def _implied(
    members: Members,
    traits: tuple[str, ...],
    found: list[Implementation],
    who: Implementer,
) -> list[Implementation]:
    """An op that has a member with a method's name keeps that, and goes without."""
    where, implied = who.key.location, []
    if "function" in traits:
        implied.append(Implementation(i.CALLABLE, (), where, is_implied=True))
    if members.successors and (passed := _passed(members.successors)):
        answer = Answer(i.BRANCH.methods[0], passed)
        implied.append(Implementation(i.BRANCH, (answer,), where, is_implied=True))
    taken = who.taken | method_names(found)
    return [each for each in implied if taken.isdisjoint(method_names([each]))]


def _passed(successors: list[Successor]) -> Expr | None:
    lists: list[Expr] = []
    for successor in successors:
        operand = successor.operands
        if operand is None:
            return None
        name = e.Name(operand.variable, sort=operand.sort)
        lists.append(name if successor.is_one else e.Spread(name, sort=name.sort))
    return e.Items(tuple(lists), sort=ListOf(VALUES))
