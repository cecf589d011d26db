"""What each type and value becomes, and the casts that join old and new meanwhile."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from opgen import ir
from opgen.dialects.builtin import UnrealizedConversionCast as Cast
from opgen.ir.core.operation import NO_ATTRIBUTES

TypeRule = Callable[[ir.Type], ir.Type | None]


class Values:
    """Replaced values keep their uses until `redirect`, so that rules can match them."""

    def __init__(self, rules: Sequence[TypeRule]) -> None:
        self._rules = rules
        self._types: dict[ir.Type, ir.Type] = {}
        self._replacements: dict[ir.Value, ir.Value] = {}
        self._casts: dict[tuple[ir.Value, ir.Type], ir.Operation] = {}
        self._own: set[ir.Operation] = set()

    def type(self, old: ir.Type) -> ir.Type:
        if old not in self._types:
            self._types[old] = self._convert(old)
        return self._types[old]

    def _convert(self, old: ir.Type) -> ir.Type:
        for rule in self._rules:
            try:
                new = rule(old)
            except ir.NoAnswer:
                continue
            except ir.Error as error:
                raise ir.Error(f"cannot convert {old}: {error.message}") from None
            if new is not None:
                return new
        if isinstance(old, ir.FunctionType):
            return ir.FunctionType(
                map(self.type, old.inputs), map(self.type, old.results)
            )
        return old

    def replace(self, olds: Iterable[ir.Value], news: Iterable[ir.Value]) -> None:
        self._replacements.update(zip(olds, news, strict=True))

    def latest(self, value: ir.Value) -> ir.Value:
        passed = []
        while value in self._replacements:
            passed.append(value)
            value = self._replacements[value]
        # A long chain is walked only once.
        self._replacements.update(dict.fromkeys(passed, value))
        return value

    def value(self, old: ir.Value) -> ir.Value:
        return self.cast(self.latest(old), self.type(old.type))

    def cast(self, value: ir.Value, wanted: ir.Type) -> ir.Value:
        """Return the value with that type, to be used wherever the value can be."""
        source = value.defining_op
        if value.type is not wanted and source is not None and source in self._own:
            if source.operands[0].type is wanted:
                return source.operands[0]
        if value.type is wanted:
            return value
        cast = self._casts.get((value, wanted))
        # A rule that gave up has taken along the casts that it asked for.
        if cast is None or cast.block is None:
            cast = self._casts[value, wanted] = self._new_cast(value, wanted)
        return cast.results[0]

    def _new_cast(self, value: ir.Value, wanted: ir.Type) -> ir.Operation:
        assert isinstance(value, ir.OpResult | ir.BlockArgument) and value.block
        cast, source = Cast._new((value,), [wanted], NO_ATTRIBUTES), value.defining_op
        place = value if isinstance(value, ir.BlockArgument) else value.owner
        cast._origin, cast._offset = place._origin, place._offset
        value.block.insert(cast, before=source._next if source else value.block.first)
        self._own.add(cast)
        return cast

    def retype(self, value: ir.Value) -> None:
        """Give a value its new type in place. Its users get it with the old one."""
        old, new = value.type, self.type(value.type)
        if new is not old:
            uses = value.uses
            value.set_type(new)
            if uses:
                _use_instead(uses, self._new_cast(value, old).results[0])

    def convert_arguments(self, region: ir.Region) -> None:
        for block in region.blocks:
            for argument in block.arguments:
                self.retype(argument)

    def redirect(self) -> None:
        """Give the users of each replaced value its replacement, with the type they know."""
        for old in list(self._replacements):
            if uses := old.uses:
                new = self.latest(old)
                own = [use for use in uses if use[0] in self._own]
                _use_instead(own, new)
                if others := [use for use in uses if use[0] not in self._own]:
                    _use_instead(others, self._uncached(new, old.type))
        self._replacements.clear()
        self._casts.clear()

    def _uncached(self, value: ir.Value, wanted: ir.Type) -> ir.Value:
        if value.type is wanted:
            return value
        return self._new_cast(value, wanted).results[0]


def _use_instead(uses: Iterable[tuple[ir.Operation, int]], value: ir.Value) -> None:
    for user, index in uses:
        user._use_at([index], value)
