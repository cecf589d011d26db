"""The way in to rewriting: sets of rules, by name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..core import dialects
from ..support.errors import Error, suggestion

if TYPE_CHECKING:
    from ..core.operation import Operation
    from ..ods import RuleSet


def rewrite(op: Operation, *sets: str) -> int:
    """Apply the named rule sets to the ops inside `op`. Return how often a rule applied.

    Where several rules match an op, the one of highest benefit wins. New ops get the
    location of the op they replace, and pure ops that lose their last use are erased.
    """
    from .driver import apply_rules

    return apply_rules(op, map(find_rule_set, sets))


def _dialects(names: Iterable[str]) -> list[dialects.Dialect]:
    return [found for name in sorted(names) if (found := dialects.find_dialect(name))]


def find_rule_set(name: str) -> RuleSet:
    """Return the set called `set` or `dialect.set`."""
    if not isinstance(name, str):
        raise Error(f"give each rule set's name as a string, not {name!r}")
    prefix, _, own = name.rpartition(".")

    def offering(names: Iterable[str]) -> list[dialects.Dialect]:
        wanted = (each for each in names if prefix in ("", each))
        return [dialect for dialect in _dialects(wanted) if own in dialect.rewrites]

    # Reading entry points is slow, so installed dialects come last.
    owners = offering({*dialects._registered, *dialects._bundled})
    owners = owners or offering(dialects.dialect_names())
    if len(owners) > 1:
        choices = " or ".join(f"'{dialect.name}.{own}'" for dialect in owners)
        raise Error(f"several dialects have the rule set '{own}'; write {choices}")
    if not owners:
        everyone = _dialects(dialects.dialect_names())
        known = sorted({each for dialect in everyone for each in dialect.rewrites})
        hint = suggestion(own, known) or f"; the sets are {', '.join(known)}"
        raise Error(f"unknown rule set '{name[:100]}'{hint if known else ''}")
    found: RuleSet = owners[0]._load(owners[0].rewrites[own])
    return found
