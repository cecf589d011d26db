"""What the generated code of passes is made of. Like `opgen.ir.ods`, it stays stable."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal, NamedTuple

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
