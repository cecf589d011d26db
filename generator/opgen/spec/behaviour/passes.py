"""Resolves passes."""

from __future__ import annotations

from opgen.model.behaviour.passes import Pass
from opgen.model.references import Ref
from opgen.model.vocabulary import TAKEN_FLAGS

from ..source.nodes import Text
from ..source.problems import Fault, Skip
from ..source.scope import Declared, Scope
from .options import pass_options

_BACKINGS = ("rewrites", "conversion", "hook", "pipeline")


def declared_pass(declared: Declared) -> Pass:
    node, scope, key = declared.node, declared.scope, declared.key
    if key in TAKEN_FLAGS:
        raise Fault(key.location, f"`opgen opt` has --{key} already; rename the pass")
    given = [each for each in _BACKINGS if node.get(each)]
    if len(given) != 1:
        where = node.key(given[1]).location if given else key.location
        raise Fault(where, f"a pass has exactly one of {', '.join(_BACKINGS)}")
    if "pipeline" in node and "options" in node:
        raise Fault(
            node.key("options").location,
            "a pipeline cannot use options; give them to the passes in it",
        )
    hook, conversion = node.get("hook"), node.get("conversion")
    return Pass(
        declared.ref,
        node.prose("summary"),
        node.prose("description"),
        pass_options(declared),
        tuple(_named(n, "rewrites", "rule set", scope) for n in node.each("rewrites")),
        _named(conversion, "conversions", "conversion", scope) if conversion else None,
        scope.world.hook(hook, "pass", hook.location) if hook else None,
        " ".join(node.prose("pipeline").split()),
    )


def _named(name: Text, section: str, noun: str, scope: Scope) -> Ref:
    found = scope.find(name, section)
    if found is None:
        raise scope.missing(name, name.location, noun, [section])
    if found.is_broken:
        raise Skip
    return found.ref
