"""The base of all ops."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from ..builtin.attribute import Attribute
from ..builtin.locations import UNKNOWN_LOCATION, Location, as_location, locate
from ..builtin.types import Type
from ..support.errors import Error, suggestion
from ..support.source import Source
from ..support.strings import shorten
from . import edits, layout
from .attribute_view import AttributeView
from .blocks import Block, Region
from .values import OpResult, Value, as_op, as_value
from .wide_operands import MOST_COPIED, WideOperands

if TYPE_CHECKING:
    from ..ods.members import Property
    from ..text.parsing.line_pieces import Line, LineParts
    from ..text.parsing.parser import Parser
    from ..text.printing.printer import Printer
    from .symbols import SymbolTable

Attributes = Mapping[str, Attribute]
NO_ATTRIBUTES: Attributes = MappingProxyType({})
# An edit takes constant time, so it looks no further than this for what it affects.
_MOST_ASKED = 8

BUILTIN_TRAITS = frozenset("""
    aborts allows_unranked attr_sized_operands attr_sized_results cast commutative
    constant elementwise function graph_regions isolated_from_above no_region_arguments
    no_terminator prefixed_attributes pure reads_parent reads_plain_form
    recursive_effects returns same_variadic_operand_size same_variadic_result_size
    scoped_indices single_block strict_properties symbol symbol_table terminator
    """.split())


class Availability(NamedTuple):
    """What a target must offer for an op: all the extensions and capabilities."""

    version: str | None = None
    extensions: tuple[str, ...] = ()
    capabilities: tuple[str, ...] = ()


class Operation:
    """An op. Each op of a dialect is a generated subclass.

    An op always has the right number of operands, results and regions, and properties of
    the right kinds: whatever would break that is refused at once. `verify` checks the
    rest. The fields are for reading; the methods and accessors make the changes.
    """

    __slots__ = (
        "__weakref__",
        "_erased",
        "_next",
        "_offset",
        "_origin",
        "_previous",
        "block",
        "discardable",
        "operands",
        "properties",
        "regions",
        "results",
        "successors",
    )
    operands: tuple[Value, ...]
    results: tuple[OpResult, ...]
    # Both are read-only, so that ops may share them.
    properties: Attributes
    discardable: Attributes
    regions: tuple[Region, ...]
    successors: tuple[Block, ...]
    block: Block | None
    _previous: Operation | None
    _next: Operation | None
    _origin: Source | Location
    _offset: int
    # Set only while the op is in no block, which spares the parser a store.
    _erased: bool

    name: ClassVar[str]
    traits: ClassVar[frozenset[str]] = frozenset()
    opcode: ClassVar[int | None] = None
    availability: ClassVar[Availability] = Availability()

    # Filled in by the accessors that a generated class declares.
    _operand_layout: ClassVar[str] = ""
    _result_layout: ClassVar[str] = ""
    _region_layout: ClassVar[str] = ""
    _successor_layout: ClassVar[str] = ""
    _fixed_counts: ClassVar[tuple[int, ...] | None] = (0, 0, 0, 0)
    _declared: ClassVar[Mapping[str, Property[Any, Any]]] = {}

    # Set by a generated class.
    _parents: ClassVar[tuple[str, ...]] = ()
    _ancestors: ClassVar[tuple[str, ...]] = ()
    _default_dialect: ClassVar[str] = ""
    # Each attribute that `_read_line` cuts out, with the token that ends it.
    _followers: ClassVar[tuple[tuple[str, str], ...]] = ()
    # The words that `_parse` would take from the next op; "#" is any that starts an attribute.
    _last_words: ClassVar[tuple[str, ...]] = ()
    # Whether the constraints give all its operands and results the same type.
    _has_one_type: ClassVar[bool] = False
    # What a spec lists under `bytecode`; see bytecode/properties.py.
    _trailing_properties: ClassVar[tuple[tuple[str, str], ...]] = ()
    _omitted_properties: ClassVar[tuple[str, ...]] = ()
    _required_properties: ClassVar[tuple[str, ...]] = ()
    _optional_properties: ClassVar[tuple[str, ...]] = ()
    _added_properties: ClassVar[tuple[str, ...]] = ()

    def _check(self) -> None:
        """Apply the spec's constraints, and give a type to each result that awaits one."""

    def _verify(self) -> None:
        """Run the checks that need the op to be complete and in place."""

    def _verify_symbols(self, symbols: SymbolTable) -> None:
        """Check the op's references, once the nearest symbol table has been verified."""

    def _result_names(self) -> Sequence[str | None]:
        return ()

    def _argument_names(self, region: Region) -> Sequence[str | None]:
        return ()

    @classmethod
    def _parse(cls, p: Parser) -> Operation:
        raise p.error(f'{cls.name} has no custom form; write "{cls.name}"(...)')

    @classmethod
    def _read_line(cls, line: Line, text: str) -> LineParts:
        """Only an op with a simple format has this; see text/parsing/lines.py."""
        raise NotImplementedError

    def _print(self, p: Printer) -> None:
        p.use_generic_form()

    @classmethod
    def _new(
        cls,
        operands: tuple[Value, ...],
        result_types: Sequence[Type],
        properties: Attributes,
        discardable: Attributes = NO_ATTRIBUTES,
        regions: tuple[Region, ...] = (),
        successors: tuple[Block, ...] = (),
    ) -> Self:
        """Make a detached op from parts that are known to be well formed."""
        op = cls.__new__(cls)
        op._fill(operands, result_types, properties, discardable, regions, successors)
        if operands or regions:
            op._adopt()
        return op

    def _fill(
        self,
        operands: tuple[Value, ...],
        result_types: Sequence[Type],
        properties: Attributes,
        discardable: Attributes,
        regions: tuple[Region, ...],
        successors: tuple[Block, ...],
    ) -> None:
        self.operands = operands
        if len(result_types) == 1:
            self.results = (OpResult._of(result_types[0], self, 0),)
        elif not result_types:
            self.results = ()
        else:
            self.results = tuple(
                [OpResult._of(t, self, i) for i, t in enumerate(result_types)]
            )
        self.properties = properties
        self.discardable = discardable
        self.regions = regions
        self.successors = successors
        self.block = self._previous = self._next = None
        self._origin = UNKNOWN_LOCATION
        self._offset = 0
        self._erased = False

    def _adopt(self) -> None:
        """Link the operands and regions back to this op."""
        for operand in self.operands:
            operand._users.append(self)
        for region in self.regions:
            region.parent = self

    @classmethod
    def _sort_attributes(
        cls, properties: Mapping[str, Attribute | None], attributes: Attributes
    ) -> tuple[Attributes, Attributes]:
        """Return the properties, completed from `attributes`, and what is left of those."""
        own = {}
        for name, value in properties.items():
            if value is not None:
                own[name] = value
        declared, rest = cls._declared, NO_ATTRIBUTES
        if attributes:
            for name in attributes.keys() & declared.keys():
                if name in own:
                    raise Error(f"'{name}' is given twice")
                own[name] = declared[name].checked(attributes[name])
            rest = MappingProxyType(
                {k: v for k, v in attributes.items() if k not in declared}
            )
        if len(own) != len(declared):
            for name, member in declared.items():
                if name in own or member._is_optional:
                    continue
                if (default := member.when_absent()) is not None:
                    own[name] = default
        return MappingProxyType(own) if own else NO_ATTRIBUTES, rest

    @classmethod
    def _checked_properties(cls, properties: Attributes) -> Attributes:
        for name, value in properties.items():
            if name not in cls._declared:
                hint = suggestion(name, cls._declared)
                raise Error(f"has no property '{shorten(name)}'{hint}")
            cls._declared[name].checked(value)
        return properties

    def _check_counts(self) -> None:
        counts = (
            len(self.operands),
            len(self.results),
            len(self.regions),
            len(self.successors),
        )
        if counts == self._fixed_counts:
            return
        if not self.operands:
            self._refuse_if_erased()
        layout.check_counts(type(self), counts, self.properties)

    def _operand_places(self) -> tuple[slice, ...]:
        if not self.operands:
            self._refuse_if_erased()
        stated = self.properties.get(layout.OPERAND_SEGMENTS)
        return layout.places(
            self._operand_layout, len(self.operands), "operand", stated
        )

    def _result_places(self) -> tuple[slice, ...]:
        stated = self.properties.get(layout.RESULT_SEGMENTS)
        return layout.places(self._result_layout, len(self.results), "result", stated)

    def _operand_groups(self) -> list[tuple[Value, ...]]:
        return [self.operands[place] for place in self._operand_places()]

    def _result_groups(self) -> list[tuple[OpResult, ...]]:
        return [self.results[place] for place in self._result_places()]

    def _use(self, operands: tuple[Value, ...]) -> None:
        for operand in self.operands:
            operand._drop_use(self)
        self.operands = operands
        for operand in operands:
            operand._users.append(self)
        edits.note_op(self)

    def _wide_operands(self) -> WideOperands:
        if not isinstance(self.operands, WideOperands):
            self.operands = WideOperands._of(self.operands)
        return self.operands

    def _indices_of(self, value: Value) -> list[int]:
        if len(self.operands) > MOST_COPIED:
            return self._wide_operands()._indices(value)
        return [index for index, each in enumerate(self.operands) if each is value]

    def _use_at(self, indices: Iterable[int], value: Value) -> None:
        if len(self.operands) > MOST_COPIED:
            for index in indices:
                self.operands[index]._drop_use(self)
                self.operands = self._wide_operands()._with(index, value)
                value._users.append(self)
            edits.note_op(self)
        else:
            operands = list(self.operands)
            for index in indices:
                operands[index] = value
            self._use(tuple(operands))

    def _branch_to(self, successors: tuple[Block, ...]) -> None:
        self.successors = successors
        edits.note_branch(self.block)
        edits.note_op(self)

    def _may_affect_names(self) -> bool:
        """Whether the op, or one that uses it, chooses the names of its results."""
        if len(self.results) > _MOST_ASKED:
            return True
        asked = [self]
        for result in self.results:
            if len(result._users) > _MOST_ASKED:
                return True
            asked += result._users
        return any(
            type(op)._result_names is not Operation._result_names for op in asked
        )

    def _refuse_if_erased(self) -> None:
        if self.block is None and self._erased:
            raise self.error("has been erased; to use an op again, detach() it instead")

    @property
    def location(self) -> Location:
        return locate(self._origin, self._offset)

    @location.setter
    def location(self, location: Location) -> None:
        self._origin = as_location(location)

    @property
    def attributes(self) -> MutableMapping[str, Attribute]:
        """Properties and discardable attributes together, to read and change by name."""
        return AttributeView(self)

    @property
    def parent(self) -> Operation | None:
        """The op whose region holds this one."""
        return None if self.block is None else self.block.parent

    def has_trait(self, trait: str) -> bool:
        """Ask for a builtin trait, or a dialect's own as `name` or `dialect.name`.

        A name that no loaded dialect declares gives a warning.
        """
        if trait in self.traits:
            return True
        if not isinstance(trait, str):
            raise Error(f"expected a trait's name, not {shorten(repr(trait))}")
        if f"{self.name.partition('.')[0]}.{trait}" in self.traits:
            return True
        if trait not in BUILTIN_TRAITS:
            from .trait_names import warn_if_unknown

            warn_if_unknown(trait)
        return False

    def contains(self, other: Operation) -> bool:
        """Whether `other` is this op or lies anywhere inside it."""
        op: Operation | None = other
        while op is not None and op is not self:
            op = op.parent
        return op is self

    def walk(self, *, post_order: bool = False) -> Iterator[Operation]:
        """Yield this op and every op inside it. Any op may be erased on the way."""
        pending: list[tuple[Operation, bool]] = [(self, False)]
        # An op that is moved into a later one would come up again.
        met: set[Operation] = set()
        while pending:
            op, expanded = pending.pop()
            if op.block is None and op is not self or op in met and not expanded:
                continue
            met.add(op)
            if expanded or not op.regions or not post_order:
                yield op
            else:
                pending.append((op, True))
            if op.regions and not expanded:
                for region in reversed(op.regions):
                    for block in reversed(region.blocks):
                        pending += [(o, False) for o in reversed(block.operations)]

    def set_operand(self, index: int, value: Value | Operation) -> None:
        self._refuse_if_erased()
        count = len(self.operands)
        if not -count <= index < count:
            raise IndexError(f"{self.name} has no operand {index}")
        self._use_at([index % count], as_value(value))

    def replace_all_uses_with(
        self, other: Operation | Value | Iterable[Value | Operation]
    ) -> None:
        """Redirect the users of each result to the matching one of `other`."""
        given: Iterable[Value | Operation]
        if isinstance(other, Operation):
            given = other.results
        else:
            given = [other] if isinstance(other, Value) else other
        values = [as_value(value) for value in given]
        if len(values) != len(self.results):
            has = layout.counted(len(self.results), "result")
            raise self.error(f"has {has} to replace, not {len(values)}")
        for result, value in zip(self.results, values, strict=True):
            result.replace_all_uses_with(value)

    def move_before(self, other: Operation) -> None:
        as_op(other)._placed().insert(self, before=other)

    def move_after(self, other: Operation) -> None:
        as_op(other)._placed().insert(self, before=other._next)

    def _placed(self) -> Block:
        if self.block is None:
            self._refuse_if_erased()
            raise self.error("is not in a block")
        return self.block

    def detach(self) -> Self:
        """Take the op out of its block, with its operands and uses intact."""
        if self.block is not None:
            self.block._remove(self)
        return self

    def erase(self) -> None:
        """Remove the op and all that is inside it for good. Its results must be unused."""
        for result in self.results:
            for user in result._users:
                if not self.contains(user):
                    raise self.error(
                        f"cannot be erased while {user.name} uses its result"
                    )
        for op in list(self.walk()) if self.regions else (self,):
            if op.block is not None:
                op.block._remove(op)
            for operand in op.operands:
                operand._drop_use(op)
            op.operands, op._erased = (), True
        if self.regions:
            edits.note_op(self)

    def clone(self, mapping: dict[Value, Value] | None = None) -> Self:
        """Return a detached deep copy.

        Operands found in `mapping` are replaced, and each copied value is added to it.
        """
        from .cloning import clone

        return clone(self, {} if mapping is None else mapping)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        from .cloning import deep_copy

        return deep_copy(self, memo)

    def __reduce__(self) -> str:
        raise TypeError(
            "an op cannot be pickled or half copied; use clone() or to_text()"
        )

    def verify(self) -> None:
        """Raise Error unless this op and everything inside it is valid."""
        from ..verify.verifier import verify

        self._refuse_if_erased()
        verify(self)

    def error(self, message: str) -> Error:
        """Return an error at this op, with its name in front of `message`."""
        error = Error(f"{self.name}: {message}", self.location)
        error.__dict__["_op"] = self
        return error

    def _blame(self, error: Error) -> Error:
        """Place an error that a constraint or a hook raised without saying where."""
        if "_op" not in error.__dict__ and error.location is UNKNOWN_LOCATION:
            error.__dict__.update(self.error(error.message).__dict__)
        return error

    def __str__(self) -> str:
        from ..text.printing.printer import to_text

        return to_text(self).rstrip("\n")

    def __repr__(self) -> str:
        return f"<{self.name} op>"


class UnregisteredOp(Operation):
    """An op of a dialect that is not loaded. It has any parts, and no constraints."""

    __slots__ = ()
    _operand_layout = _result_layout = _region_layout = _successor_layout = "*"
    _fixed_counts = None

    @classmethod
    def _checked_properties(cls, properties: Attributes) -> Attributes:
        return properties

    def _check_counts(self) -> None:
        pass
