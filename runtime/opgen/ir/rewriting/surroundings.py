"""What a rule can ask of the pass that runs it, from however deep in fragments and hooks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType
from typing import Protocol, TypeVar

from ..builtin.types import Type
from ..core.blocks import Region
from ..core.values import Value

T = TypeVar("T")


class Converter(Protocol):
    def type(self, old: Type, /) -> Type: ...

    def value(self, old: Value, /) -> Value: ...

    def cast(self, value: Value, wanted: Type, /) -> Value: ...

    def convert_arguments(self, region: Region, /) -> None: ...


options: ContextVar[Mapping[str, object]] = ContextVar(
    "options", default=MappingProxyType({})
)
conversion: ContextVar[Converter | None] = ContextVar("conversion", default=None)


@contextmanager
def given(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
