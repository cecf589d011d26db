"""The type of a result that the op's constraints have yet to infer."""

from __future__ import annotations

from .types import Type


class _Pending(Type):
    def _format(self) -> str:
        return "<not inferred>"


PENDING: Type = _Pending._get()
