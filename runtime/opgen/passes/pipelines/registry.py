"""The built-in passes and those of dialects, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from ... import passes
from ...ir.core import dialects
from ...ir.core.operation import Operation
from ...ir.rewriting.rule_sets import rewrite
from ...ir.support.errors import Error
from ..declared import Option, Pass
from ..inlining import MOST_ADDED


def _late(name: str) -> Callable[..., object]:
    return lambda op, **options: getattr(passes, name)(op, **options)


def _rewrite(op: Operation, sets: Sequence[str]) -> None:
    rewrite(op, *sets)


INFER_TYPES = Pass(
    "infer-types",
    _late("infer_types"),
    "Infer result types again from the types of the operands.",
    Option("loosen", "bool", False, "Drop sizes that the operands do not imply."),
)
REWRITE = Pass(
    "rewrite",
    _rewrite,
    "Apply sets of rewrite rules together.",
    Option("sets", "list[str]", (), "The names of the sets."),
)
_PASSES = (
    Pass(
        "canonicalize",
        _late("canonicalize"),
        "Fold ops, apply each dialect's canonical rules and erase what is dead.",
    ),
    Pass("cse", _late("cse"), "Merge ops that compute the same, and erase dead ones."),
    INFER_TYPES,
    Pass(
        "inline",
        _late("inline"),
        "Put the bodies of functions in the place of their calls.",
        Option("max_growth", "int", MOST_ADDED, "The most ops that may be added."),
    ),
    REWRITE,
    Pass("symbol-dce", _late("symbol_dce"), "Erase private symbols that are unused."),
)
BUILT_IN = {each.name: each for each in _PASSES}


def _dialects(names: Iterable[str]) -> list[dialects.Dialect]:
    return [found for name in sorted(names) if (found := dialects.find_dialect(name))]


def _every_dialect() -> list[dialects.Dialect]:
    found = []
    for name in dialects.dialect_names():
        # One broken installation must not hide the passes of the others.
        with suppress(Error):
            found += _dialects([name])
    return found


def find_pass(name: str) -> Pass | None:
    """Return the pass called `name` or `dialect.name`."""
    if name in BUILT_IN:
        return BUILT_IN[name]
    prefix, _, own = name.rpartition(".")

    def offering(asked: list[dialects.Dialect]) -> list[dialects.Dialect]:
        return [dialect for dialect in asked if own in dialect.passes]

    if prefix:
        owners = offering(_dialects([prefix]))
    else:
        # Reading entry points is slow, so installed dialects come last.
        owners = offering(_dialects({*dialects._registered, *dialects._bundled}))
        owners = owners or offering(_every_dialect())
    if len(owners) > 1:
        choices = " or ".join(f"'{dialect.name}.{own}'" for dialect in owners)
        raise Error(f"several dialects have the pass '{own}'; write {choices}")
    found: Pass | None = owners[0]._load(owners[0].passes[own]) if owners else None
    return found


def is_rule_set(name: str) -> bool:
    return any(name in dialect.rewrites for dialect in _every_dialect())


def pass_names(taken: Iterable[str] = ()) -> list[str]:
    """Return the shortest name of every pass. A dialect's pass avoids those in `taken`."""
    owners: dict[str, list[str]] = {}
    for dialect in _every_dialect():
        for own in dialect.passes:
            owners.setdefault(own, []).append(dialect.name)
    reserved, names = {*BUILT_IN, *taken}, list(BUILT_IN)
    for own, prefixes in sorted(owners.items()):
        if len(prefixes) == 1 and own not in reserved:
            names.append(own)
        else:
            names += [f"{prefix}.{own}" for prefix in prefixes]
    return names
