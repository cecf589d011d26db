"""What the generated code of passes is made of. Like `opgen.ir.ods`, it stays stable."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from opgen import ir
from opgen.ir.core.values import as_op
from opgen.ir.rewriting import surroundings

if TYPE_CHECKING:
    from opgen.ir.ods import Rule, RuleSet

OptionType = Literal["int", "float", "bool", "str", "list[int]", "list[str]"]


class Option(NamedTuple):
    """A keyword argument of a pass. In a pipeline, `-` may stand for `_` in its name."""

    name: str
    type: OptionType
    default: object
    summary: str = ""
    cases: tuple[str, ...] = ()
    # The function's argument, where Python cannot have `name` as one.
    argument: str = ""


class Pass:
    """`function` takes the op to work in, and the options by keyword."""

    __slots__ = ("function", "name", "options", "summary")

    def __init__(
        self, name: str, function: Callable[..., object], summary: str, *options: Option
    ) -> None:
        self.name, self.function = name, function
        self.summary, self.options = summary, options


class Conversion:
    """`illegal` and `legal` hold the names of dialects and of ops."""

    def __init__(
        self,
        name: str,
        *,
        illegal: Sequence[str],
        legal: Sequence[str] = (),
        types: Sequence[Callable[[ir.Type], ir.Type | None]] = (),
        rules: Sequence[Rule] = (),
    ) -> None:
        self.name, self.types, self.rules = name, types, rules
        self.illegal, self.legal = frozenset(illegal), frozenset(legal)


def rewrite(
    op: ir.Operation,
    sets: Sequence[RuleSet],
    options: Mapping[str, object] | None = None,
) -> None:
    from opgen.ir.rewriting.driver import apply_rules

    with surroundings.given(surroundings.options, options or {}):
        apply_rules(as_op(op), sets)


def convert(
    op: ir.Operation,
    conversion: Conversion,
    options: Mapping[str, object] | None = None,
) -> None:
    from .conversion import driver

    with surroundings.given(surroundings.options, options or {}):
        driver.convert(as_op(op), conversion)


def run(op: ir.Operation, pipeline: str) -> None:
    from opgen import passes

    passes.run(op, pipeline)
