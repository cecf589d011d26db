"""Calls, and the ops that they call."""

from __future__ import annotations

from ...builtin.attribute import Attribute
from ...builtin.attributes import SymbolRefAttr
from ..blocks import Region
from ..operation import Operation
from ..symbols import PassingTable
from ..values import Value


class CallInterface(Operation):
    """An op that calls another, and has its results."""

    __slots__ = ()

    def call_target(self) -> str | Attribute | Value:
        """A symbol's name, a reference to a symbol, or the value that is called."""
        raise NotImplementedError

    def call_arguments(self) -> tuple[Value, ...]:
        """The operands that become the arguments of what is called."""
        return tuple(self.operands)

    def may_inline(self) -> bool:
        """Whether the body of what is called may take the place of this call."""
        return True


class CallableInterface(Operation):
    """An op that can be called. Every op with the `function` trait is one."""

    __slots__ = ()

    def callable_region(self) -> Region:
        """The region that a call runs. A declaration's has no blocks."""
        return self.regions[0]

    def may_inline(self) -> bool:
        """Whether its body may take the place of a call."""
        return True

    def jump_op(self) -> str:
        """The branch that stands for a return once a body of several blocks is inlined.

        Without one, only a body of one block is inlined.
        """
        return ""


def callee_of(call: CallInterface) -> Operation | None:
    """Return the op that the call names, or None if it calls a value or a missing symbol."""
    target = call.call_target()
    if not isinstance(target, str | SymbolRefAttr):
        return None
    return PassingTable.around(call).lookup(target)
