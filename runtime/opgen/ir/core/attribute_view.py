"""The mapping behind `op.attributes`, which checks each change."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from types import MappingProxyType
from typing import TYPE_CHECKING

from ..builtin.attribute import Attribute
from ..builtin.attributes import StringAttr, as_attribute
from ..support.errors import Error
from . import edits

if TYPE_CHECKING:
    from .operation import Operation


class AttributeView(MutableMapping[str, Attribute]):
    def __init__(self, op: Operation) -> None:
        self._op = op

    def __getitem__(self, name: str) -> Attribute:
        op = self._op
        return op.properties[name] if name in op.properties else op.discardable[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*self._op.properties, *self._op.discardable])

    def __len__(self) -> int:
        return len(self._op.properties) + len(self._op.discardable)

    def __setitem__(self, name: str, value: Attribute) -> None:
        self._change(StringAttr(name).value, as_attribute(value))

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._change(name, None)

    def _change(self, name: str, value: Attribute | None) -> None:
        op = self._op
        member = op._declared.get(name)
        if member is not None:
            try:
                value = member.when_absent() if value is None else member.checked(value)
            except Error as error:
                raise op._blame(error) from None
        is_property = member is not None or name in op.properties
        changed = {**(op.properties if is_property else op.discardable), name: value}
        frozen = MappingProxyType({k: v for k, v in changed.items() if v is not None})
        if is_property:
            op.properties = frozen
        else:
            op.discardable = frozen
        edits.note_symbol(op, op.block)
        edits.note_op(op)

    def __repr__(self) -> str:
        return repr(dict(self))
