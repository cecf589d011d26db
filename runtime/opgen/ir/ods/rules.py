"""What generated rewrite rules and tables are made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from ..builtin.attributes import FloatAttr, IntegerAttr, number_attribute
from ..builtin.dense import DenseElementsAttr, scalar_of
from ..builtin.types import ComplexType, FloatType, Type
from ..core.constants import constant_attribute
from ..core.operation import Operation
from ..core.values import Value
from ..rewriting import surroundings
from ..support import limits
from ..support.errors import Error, NoAnswer
from ..support.unknown import UNKNOWN, UNKNOWN_SIZES
from .carried import Carried, carry
from .checks.functions import constant, has_no_unknown, is_known
from .checks.matching import show
from .checks.scalable import has_scalable

T = TypeVar("T")


class Rule:
    """`apply` takes an op called `root`, and builds the values that replace its results.

    It returns None, or raises NoAnswer, if the rule does not apply. With several
    `orders`, it takes the number of one too. `sources` names the op that must define each
    operand, if any: "<constant>" is any with that trait, and "<same>" marks two operands
    that are one value. With `swaps`, the odd orders have them the other way round.
    """

    __slots__ = ("apply", "attempts", "benefit", "name", "root", "sources")

    def __init__(
        self,
        name: str,
        root: str,
        apply: Callable[..., Sequence[Value] | None],
        *,
        benefit: int,
        orders: int = 1,
        sources: tuple[str, ...] = (),
        swaps: bool = False,
    ) -> None:
        self.name, self.root, self.apply, self.benefit = name, root, apply, benefit
        self.attempts = [apply]
        if orders > 1:
            self.attempts = [_in_one_order(apply, order) for order in range(orders)]
        self.sources = [
            sources[::-1] if swaps and order & 1 else sources for order in range(orders)
        ]


def _in_one_order(apply: Callable[[Any, int], T], order: int) -> Callable[[Any], T]:
    return lambda op: apply(op, order)


def in_order(first: Value, second: Value, order: int, bit: int) -> tuple[Value, Value]:
    return (second, first) if order >> bit & 1 else (first, second)


class RuleSet:
    """Rules that are asked for together, by one name."""

    __slots__ = ("name", "rules")

    def __init__(self, name: str, *rules: Rule) -> None:
        self.name, self.rules = name, rules


def known(value: T) -> T:
    """Keep a dynamic or scalable size out of attributes and table keys."""
    if not has_no_unknown(value) or has_scalable(value):
        raise NoAnswer(f"{show(value)} is not known until run time")
    return value


def given(value: object) -> Any:
    """Return an attribute for a builder: None if rules see it as absent."""
    if isinstance(value, Carried):
        return value
    is_absent = value is UNKNOWN or value is UNKNOWN_SIZES
    return None if is_absent or isinstance(value, str) and not value else known(value)


def attribute_of(op: Operation, name: str) -> Any:
    """Return a property or its default, or None."""
    return op.properties.get(name, op._declared[name].default)


def read(op: Operation, name: str, absent: object = None) -> Any:
    """Return a property as a plain value that a builder turns back into the same one."""
    attribute = attribute_of(op, name)
    return absent if attribute is None else op._declared[name].kind._carried(attribute)


def if_stored(op: Operation, name: str, value: object) -> Any:
    """Keep a property absent that rules see as its default."""
    return value if name in op.properties else None


def read_constant(value: Value) -> tuple[Any, ...]:
    """Like `constant`, with elements as `read` gives them."""
    plain, op = constant(value), value.defining_op
    if op is None or not plain or not is_known(plain):
        return plain
    attribute = constant_attribute(op)
    if isinstance(attribute, IntegerAttr | FloatAttr):
        return (carry(attribute),) * len(plain)
    assert isinstance(attribute, DenseElementsAttr)
    return _carried_elements(attribute)


def _carried_elements(attribute: DenseElementsAttr) -> tuple[Any, ...]:
    if isinstance(attribute.type.element, ComplexType):
        return attribute.values
    scalar, patterns = scalar_of(attribute.type), attribute._patterns()
    made = {
        bits: carry(
            FloatAttr.from_bits(bits, scalar)
            if isinstance(scalar, FloatType)
            else number_attribute(bits, scalar)
        )
        for bits in set(patterns)
    }
    stored = tuple([made[bits] for bits in patterns])
    return (
        stored * (attribute.type.element_count or 0) if attribute.is_splat else stored
    )


def elements(attribute: object) -> tuple[Any, ...]:
    """Return the numbers in an attribute; one that is absent has none."""
    if attribute is None:
        return ()
    if isinstance(attribute, IntegerAttr | FloatAttr):
        return (carry(attribute),)
    if isinstance(attribute, DenseElementsAttr):
        if (attribute.type.element_count or 0) <= limits.READ_ELEMENTS:
            return _carried_elements(attribute)
    raise NoAnswer(f"the elements of {show(attribute)} cannot be read")


def option(name: str, default: object) -> Any:
    found = surroundings.options.get().get(name, default)
    return tuple(found) if isinstance(found, list) else found


def converted(old: T) -> T:
    """Return a type or a value, or a list of them, as the running conversion has it."""
    conversion = surroundings.conversion.get()
    found: Any = old
    if isinstance(old, tuple):
        found = tuple([converted(each) for each in old])
    elif conversion is not None and isinstance(old, Value):
        found = conversion.value(old)
    elif conversion is not None and isinstance(old, Type):
        found = conversion.type(old)
    return cast(T, found)


def declined(reason: str, *found: tuple[str, object]) -> NoAnswer:
    shown = ", ".join(f"{label} is {show(value)}" for label, value in found)
    return NoAnswer(f"{reason}, but {shown}" if shown else reason)


def no_answer(table: str, /, **keys: object) -> NoAnswer:
    shown = ", ".join(f"{name}={show(value)}" for name, value in keys.items())
    return NoAnswer(f"{table} has no answer for {shown}")


def one_of(key: str, value: str, cases: Sequence[str]) -> None:
    """Refuse a misspelt key, which would otherwise get the table's default."""
    if value not in cases:
        raise Error(f"{key} is one of {', '.join(cases)}, not {show(value)}")


def at_most_one(values: Sequence[Value]) -> Value | None:
    """Return an optional operand for a builder. Rules see it as a list."""
    if len(values) > 1:
        raise Error(f"an optional operand cannot be {len(values)} values")
    return values[0] if values else None
