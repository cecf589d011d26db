"""What the generated methods of interfaces are made of, and attaching them from outside."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..core.blocks import Region
from ..core.interfaces.control_flow import RegionEdge, exits_of, yielded_by
from ..core.interfaces.effects import Effect, EffectKind
from ..core.operation import Operation
from ..core.values import Value
from ..support.errors import Error

# One region, those of a variadic one, or None for the start or the end of the op.
Place = Region | Sequence[Region] | None


def effects(kind: EffectKind, values: Iterable[Value]) -> list[Effect]:
    return [Effect(kind, value) for value in values]


class Way(NamedTuple):
    source: Place
    target: Place
    passes: Sequence[Value] = ()


def _each(place: Place) -> Sequence[Region | None]:
    return [place] if place is None or isinstance(place, Region) else place


def region_edges(op: Operation, *ways: Way) -> tuple[RegionEdge, ...]:
    # A region's first arguments, such as a loop's counter, may come from the op itself.
    own: dict[Region | None, int] = {}
    for source, target, passes in ways:
        if source is None and target is not None:
            for region in filter(None, _each(target)):
                own[region] = max(len(region.arguments) - len(passes), 0)
    edges = []
    for way in ways:
        for end, passed in _departures(op, way):
            for goal in _each(way.target):
                # Control passes straight through a region without blocks.
                if goal is None or not goal.blocks:
                    edges.append(RegionEdge(end, None, passed, op.results))
                else:
                    receivers = goal.arguments[own.get(goal, 0) :]
                    edges.append(RegionEdge(end, goal, passed, receivers))
    return tuple(edges)


def _departures(op: Operation, way: Way) -> list[tuple[Operation, tuple[Value, ...]]]:
    if way.source is None:
        return [(op, tuple(way.passes))]
    found = []
    for region in filter(None, _each(way.source)):
        for end in exits_of(region):
            found.append((end, yielded_by(end)))
    return found


def attach(cls: type, interface: type, /, **methods: Callable[..., Any]) -> None:
    """Make `interface` a base of a class that another package defines."""
    # A package that is loaded again, from elsewhere, takes the place of the first.
    is_again = any(_full_name(base) == _full_name(interface) for base in cls.__mro__)
    for name in vars(interface):
        if not name.startswith("_") and _has(cls, name) and not is_again:
            raise Error(
                f"cannot attach {interface.__name__} to {cls.__name__}, "
                f"which has a '{name}' already"
            )
    if not issubclass(cls, interface):
        others = [base for base in cls.__bases__ if not issubclass(interface, base)]
        cls.__bases__ = (*others, interface)
    for name, method in methods.items():
        setattr(cls, name, method)


def _has(cls: type, name: str) -> bool:
    annotated = (vars(base).get("__annotations__", ()) for base in cls.__mro__)
    return hasattr(cls, name) or any(name in names for names in annotated)


def _full_name(cls: type) -> tuple[str, str]:
    package = sys.modules.get(cls.__module__.rpartition(".")[0])
    dialect = getattr(package, "__dict__", {}).get("dialect")
    return getattr(dialect, "name", cls.__module__), cls.__name__


def attach_from(package: str, module: str) -> None:
    """Import a module at once, since what it attaches must not wait for its first use."""
    importlib.import_module(f".{module}", package)
