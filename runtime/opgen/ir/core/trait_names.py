"""Which names are traits, so that asking for a misspelt one does not pass in silence."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from ..support.errors import Error, suggestion
from ..support.strings import shorten
from . import dialects
from .operation import BUILTIN_TRAITS, Operation


def warn_if_unknown(name: str) -> None:
    """Warn the caller of `has_trait` unless some loaded dialect declares the trait."""
    message = _complaint(name, len(dialects.loaded))
    if message is not None:
        warnings.warn(message, stacklevel=3)


@lru_cache(maxsize=1024)
def _complaint(name: str, dialect_count: int) -> str | None:
    """`dialect_count` makes the answer lapse when another dialect is loaded."""
    if name in _known():
        return None
    # A package that does not list its traits shows them only on its op classes.
    unlisted = [d for d in dialects.loaded if d._traits is None]
    prefix, dot, _ = name.partition(".")
    try:
        home = dialects.find_dialect(prefix) if dot else None
        if dot:
            unlisted = [home] if home is not None and home._traits is None else []
        for dialect in unlisted:
            for place in dialect.ops.values():
                dialect._load(place)
    except (Error, ImportError):
        return None
    known = _known()
    if name in known:
        return None
    # Such a package may declare a trait that none of its ops has.
    if unlisted and not _is_slip(name, known):
        return None
    hint = suggestion(name, sorted(known))
    return f"no loaded dialect declares the trait '{shorten(name)}'{hint}"


def _is_slip(name: str, known: set[str]) -> bool:
    """Whether `name` is a known one but for a letter or two."""
    as_long = [each for each in known if abs(len(each) - len(name)) <= 1]
    return bool(get_close_matches(name, as_long, n=1, cutoff=0.75))


def _known() -> set[str]:
    full = {name for d in dialects.loaded for name in d._traits or ()}
    for cls in _subclasses(Operation):
        full.update(cls.traits)
    return {*BUILTIN_TRAITS, *full, *[name.rpartition(".")[2] for name in full]}


def _subclasses(cls: type[Operation]) -> Iterator[type[Operation]]:
    for subclass in cls.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)
