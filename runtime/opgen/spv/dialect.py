"""The spirv dialect that the parser uses, which may be a user's own build of it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from opgen import ir
from opgen.ir.core.operation import NO_ATTRIBUTES

__all__ = ["create", "spirv"]

Op = TypeVar("Op", bound=ir.Operation)


class _Loaded:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        dialect = ir.find_dialect("spirv")
        if dialect is None:
            raise ir.Error("the spirv dialect is missing; run `opgen generate`")
        return getattr(sys.modules[dialect.package], name)


if TYPE_CHECKING:
    from opgen.dialects import spirv
else:
    spirv = _Loaded()


def create(
    cls: type[Op],
    operands: Sequence[ir.Value] = (),
    result_types: Sequence[ir.Type] = (),
    body: ir.Block | None = None,
    /,
    **attributes: object,
) -> Op:
    """Make an op that is neither checked nor put at the caller's insertion point."""
    made = {name: cls._declared[name].make(each) for name, each in attributes.items()}
    properties, _ = cls._sort_attributes(made, NO_ATTRIBUTES)
    regions = () if body is None else (ir.Region([body]),)
    return cls._new(tuple(operands), result_types, properties, regions=regions)
