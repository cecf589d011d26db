"""Prints ops as MLIR does. Generated code and hooks call this to write an op."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from ...builtin.attributes import entries_text
from ...builtin.layouts import AffineMapAttr
from ...builtin.types import results_text
from ...core import edits
from ...core.blocks import Block, Region
from ...core.operation import Attributes, Operation, UnregisteredOp
from ...core.values import BlockArgument, Value
from ...support import collector
from ...support.errors import Error
from ...support.spelling import spelled_by
from ...support.strings import quote
from .aliases import Aliases, Deferred, Guesses, Uses
from .naming import Names
from .op_starts import spelling


def to_text(op: Operation, generic: bool = False, *, debug_info: bool = False) -> str:
    """Return `op` as MLIR text, ending in a newline.

    An op that its custom form would misstate, because it is invalid or the form has no
    place for one of its attributes, is printed in generic form.
    """
    if not isinstance(op, Operation):
        raise Error(f"expected an op, not {op!r}")
    with collector.paused:
        scope = _naming_scope(op)
        names = _names(scope, generic, keep=scope is not op)
        is_inner = op.block is not None
        guesses = None if is_inner or debug_info else Guesses()
        first = Printer(names, generic)
        uses = first._uses = Uses(guesses)
        with spelled_by(uses.values):
            text = first._top(op, debug_info)
        if not uses.values and not uses.passive or is_inner and not debug_info:
            return text
        aliases = Aliases(uses, stems=["#loc"] if is_inner else None)
        with spelled_by(aliases):
            start = aliases.definitions(early=True)
            if guesses is None or not guesses.agree_with(aliases):
                text = Printer(names, generic)._top(op, debug_info)
            text = start + text + aliases.definitions(early=False)
        if aliases.resources and not is_inner:
            from .resources import section_text

            text += section_text(op, aliases.resources)
        return text


def _is_verified(op: Operation) -> bool:
    is_closed = "isolated_from_above" in op.traits and not op.operands
    return is_closed and edits.is_verified(op)


def _naming_scope(op: Operation) -> Operation:
    """Return the nearest op whose names do not depend on anything around it."""
    is_closed = (
        "isolated_from_above" in op.traits and not op.results and not op.operands
    )
    while not is_closed and op.parent is not None:
        op = op.parent
        is_closed = "isolated_from_above" in op.traits
    return op


def _names(scope: Operation, generic: bool, keep: bool) -> Names:
    """Printing each op of a graph in turn must not name the whole graph each time."""
    if generic or not keep:
        return Names(scope, generic)
    region = scope.regions[0]
    if region._names is None:
        region._names = Names(scope, generic)
    return region._names


class Printer:
    """Writes one op's custom form, from just behind its name.

    `write` takes text, and `names` maps each value to its name.
    """

    def __init__(self, names: Names, generic: bool) -> None:
        self._parts: list[str] = []
        self.write: Callable[[str], None] = self._parts.append
        self.names: dict[Value, str] = names.values
        self._name_of = names.values.__getitem__
        self._blocks, self._groups = names.blocks, names.groups
        self._generic = generic
        self._trusted = False
        self._debug_info = False
        self._uses = Uses()
        self._indent = ""
        self._default_dialect = "builtin"
        self._needs_generic = False
        self._attributes_shown: Operation | None = None
        # Only the generic form labels an empty entry block, to tell it from no block.
        self._generic_region: Region | None = None

    def _top(self, op: Operation, debug_info: bool) -> str:
        self._trusted, self._debug_info = _is_verified(op), debug_info
        try:
            self._operations(op, op._next)
        except RecursionError:
            raise op.error("its regions nest too deeply to print") from None
        return "".join(self._parts)

    def use_generic_form(self) -> None:
        """Discard what the op has written, and print it in generic form."""
        self._needs_generic = True

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self._name_of, values))

    def types(self, values: Iterable[Value]) -> str:
        # Quicker than a comprehension, for so few.
        texts = []
        for value in values:
            texts.append(value.type.text)
        return ", ".join(texts)

    def functional_type(self, inputs: Iterable[Value], results: Iterable[Value]) -> str:
        return f"({self.types(inputs)}) -> {results_text([v.type for v in results])}"

    def map_indices(self, map: AffineMapAttr, operands: Sequence[Value]) -> str:
        from ..map_indices import map_indices_text

        return map_indices_text(self, map, operands)

    def successor(self, block: Block) -> str:
        return self._blocks.get(block, "^<unknown>")

    def successors(self, blocks: Iterable[Block]) -> str:
        return ", ".join(map(self.successor, blocks))

    def newline(self) -> str:
        return "\n" + self._indent

    @contextmanager
    def indented(self) -> Iterator[None]:
        """Indent new lines and regions by one more level."""
        outer = self._indent
        self._indent += "  "
        try:
            yield
        finally:
            self._indent = outer

    def argument(
        self, argument: BlockArgument, attributes: Attributes | None = None
    ) -> str:
        """Return `%name: type`, with its attributes and, if asked for, its location."""
        text = f"{self.names[argument]}: {argument.type.text}"
        if attributes:
            mark = len(self._uses.values)
            text += f" {{{entries_text(attributes)}}}"
            self._uses.passive += self._uses.take(mark)
        if self._debug_info:
            # MLIR gives this location an alias, but does not use it here.
            self._uses.values.append(argument.location)
            text += " " + argument.location._format()
        return text

    def attr_dict(
        self, op: Operation, shown: Collection[str] | None = None, keyword: bool = False
    ) -> str:
        """Return ` {name = value, ...}`, or nothing if it would be empty.

        It holds the discardable attributes and, if `shown` is given, the properties that
        are neither in it nor at their default.
        """
        entries = op.discardable
        if shown is not None and (others := _other_properties(op, shown)):
            entries = {**entries, **others}
            if "strict_properties" in op.traits:
                self.use_generic_form()
        if not entries:
            return ""
        self._attributes_shown = op
        return f"{' attributes' if keyword else ''} {{{entries_text(entries)}}}"

    def other_attributes(self, op: Operation, shown: Collection[str]) -> Attributes:
        """Return what `attr_dict` would show, for a hook that shows it in its own way."""
        self._attributes_shown = op
        return {**op.discardable, **_other_properties(op, shown)}

    def prop_dict(self, op: Operation, shown: Collection[str]) -> str:
        entries = _other_properties(op, shown)
        if entries and "strict_properties" in op.traits:
            from ..property_lists import list_text

            return f" {list_text(op, entries)}"
        return f" <{{{entries_text(entries)}}}>" if entries else ""

    def region(
        self,
        region: Region,
        *,
        arguments: bool = True,
        implicit_terminator: bool = False,
    ) -> None:
        """Write `{ ... }`.

        Pass `arguments=False` if the op has shown the entry block's arguments itself. An
        implicit terminator is left out when it carries nothing.
        """
        outer = (
            self._indent,
            self._default_dialect,
            self._needs_generic,
            self._attributes_shown,
        )
        self._default_dialect = region.parent._default_dialect if region.parent else ""
        self.write("{\n")
        sources: dict[Block, list[str]] = {}
        for block in region.blocks:
            for successor in block.successors:
                sources.setdefault(successor, []).append(self._blocks[block])
        for index, block in enumerate(region.blocks):
            is_bare = block.first is None and self._generic_region is region
            if index or arguments and (block.arguments or is_bare):
                self._label(block, sources.get(block, []), is_entry=not index)
            last = block.terminator if implicit_terminator else None
            if last and (
                last.operands or last.results or last.properties or last.discardable
            ):
                last = None
            if last and last.regions and _shows_regions(last):
                last = None
            self._indent = outer[0] + "  "
            self._operations(block.first, last)
            self._indent = outer[0]
        self.write(self._indent + "}")
        _, self._default_dialect, self._needs_generic, self._attributes_shown = outer

    def regions(
        self, regions: Iterable[Region], *, implicit_terminator: bool = False
    ) -> None:
        for index, region in enumerate(regions):
            if index:
                self.write(", ")
            self.region(region, implicit_terminator=implicit_terminator)

    def inline_op(self, op: Operation) -> None:
        """Write an op in the middle of a line, without names for its results."""
        outer = self._default_dialect, self._needs_generic, self._attributes_shown
        self._default_dialect = op.parent._default_dialect if op.parent else ""
        self._either_form(op, "")
        self._default_dialect, self._needs_generic, self._attributes_shown = outer

    def _label(self, block: Block, sources: list[str], is_entry: bool) -> None:
        arguments = ", ".join(map(self.argument, block.arguments))
        if len(sources) > 1:
            comment = f"  // {len(sources)} preds: {', '.join(sources)}"
        elif sources:
            comment = f"  // pred: {sources[0]}"
        else:
            comment = "" if is_entry else "  // no predecessors"
        name = self._blocks[block] + (f"({arguments})" if arguments else "")
        self.write(f"{self._indent}{name}:{comment}\n")

    def _operations(self, op: Operation | None, stop: Operation | None) -> None:
        """The usual op, which has one result and is known to be valid, is inline."""
        parts, used, indent, names = (
            self._parts,
            self._uses.values,
            self._indent,
            self.names,
        )
        is_plain = self._trusted and not self._generic and not self._debug_info
        spellings: dict[str, str | None] = {}
        # Python 3.11 speeds a loop up only if it jumps back unconditionally.
        while True:
            if op is stop or op is None:
                return
            results = op.results
            if not is_plain or len(results) != 1 or op.discardable or op.regions:
                self._operation(op)
                op = op._next
                continue
            name = spellings.get(op.name)
            if name is None:
                name = spellings[op.name] = spelling(op, self._default_dialect)
            mark, use_count = len(parts), len(used)
            parts.append(f"{indent}{names[results[0]]} = {name}")
            self._needs_generic = False
            try:
                op._print(self)
            except Error as error:
                raise op._blame(error) from None
            if self._needs_generic:
                del parts[mark:], used[use_count:]
                self._generic_form(op, f"{indent}{names[results[0]]} = ")
            parts.append("\n")
            op = op._next

    def _operation(self, op: Operation) -> None:
        results = op.results
        if len(results) == 1:
            start = f"{self._indent}{self.names[results[0]]} = "
        else:
            start = f"{self._indent}{self._groups[op]} = " if results else self._indent
        self._either_form(op, start)
        self._parts.append("\n")

    def _either_form(self, op: Operation, start: str) -> None:
        parts = self._parts
        if not self._trusted:
            self._name_strangers(op)
        used = self._uses.values
        if self._debug_info:
            used.append(Deferred(op.location))
        use_count = len(used)
        name = None if self._generic else spelling(op, self._default_dialect)
        if self._debug_info and "loc" in op._last_words:
            name = None
        if name is not None and (self._trusted or _is_valid(op)):
            mark = len(parts)
            parts.append(start + name)
            self._needs_generic = False
            try:
                op._print(self)
            except Error as error:
                raise op._blame(error) from None
            if (
                self._needs_generic
                or op.discardable
                and self._attributes_shown is not op
            ):
                del parts[mark:], used[use_count:]
                self._generic_form(op, start)
        else:
            if used:
                del used[use_count:]
            self._generic_form(op, start)
        if self._debug_info:
            use_count = len(used)
            parts.append(f" loc({op.location})")
            del used[use_count:]

    def _name_strangers(self, op: Operation) -> None:
        """A detached op may use values that belong to nothing being printed."""
        for operand in op.operands:
            self.names.setdefault(operand, "%<unknown>")

    def _generic_form(self, op: Operation, start: str) -> None:
        self.write(f"{start}{quote(op.name)}({self.values(op.operands)})")
        if op.successors:
            self.write(f"[{self.successors(op.successors)}]")
        # MLIR meets aliases in regions and types, then in attributes, then in properties.
        used = self._uses.values
        in_properties = in_attributes = None
        if op.properties:
            mark = len(used)
            self.write(f" <{{{entries_text(op.properties)}}}>")
            if len(used) > mark:
                in_properties = self._uses.take(mark)
        if op.regions:
            for index, region in enumerate(op.regions):
                self.write(", " if index else " (")
                self._generic_region = region
                self.region(region)
            self.write(")")
        if op.discardable:
            mark = len(used)
            self.write(self.attr_dict(op))
            in_attributes = self._uses.take(mark)
        self.write(f" : {self.functional_type(op.operands, op.results)}")
        if in_attributes:
            used += in_attributes
        if in_properties:
            if isinstance(op, UnregisteredOp):
                self._uses.passive += in_properties
            else:
                used += in_properties


def _shows_regions(terminator: Operation) -> bool:
    """Whether a terminator's regions hold anything, or make the results of its parent."""
    parent = terminator.parent
    if "*" in terminator._region_layout or parent is not None and parent.results:
        return True
    return any(
        len(region.blocks) != 1 or region.arguments or region.entry.first is not None
        for region in terminator.regions
    )


def _other_properties(op: Operation, shown: Collection[str]) -> Attributes:
    return {
        name: value
        for name, value in op.properties.items()
        if name not in shown and value != op._declared[name].default
    }


def _is_valid(op: Operation) -> bool:
    try:
        op._check_counts()
        op._check()
    except Error:
        return False
    return True
