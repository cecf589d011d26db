"""Finding ops by their symbol names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..builtin.attributes import StringAttr, SymbolRefAttr
from ..support.strings import keyword_or_string, shorten
from .operation import Operation
from .values import as_op


def symbol_name(op: Operation) -> str | None:
    name = op.properties.get("sym_name") or op.discardable.get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


def _scan(owner: Operation) -> dict[str, Operation]:
    symbols: dict[str, Operation] = {}
    for op in (o for r in owner.regions for b in r.blocks for o in b.operations):
        name = symbol_name(op)
        if name is not None and symbols.setdefault(name, op) is not op:
            raise op.error(f"@{shorten(keyword_or_string(name))} is defined twice")
    return symbols


class SymbolIndex:
    """The symbols directly inside an op, kept from one question to the next."""

    def __init__(self, owner: Operation) -> None:
        self._owner = owner
        # Tables share this one, so it is dropped and never changed.
        self._in_order: dict[str, Operation] | None = _scan(owner)
        self.symbols = dict(self._in_order)
        self._names = {op: name for name, op in self.symbols.items()}
        self._changed: set[Operation] = set()

    @classmethod
    def of(cls, owner: Operation, *, afresh: bool = False) -> SymbolIndex:
        if not owner.regions:
            return cls(owner)
        home = owner.regions[0]
        index, home._symbols = home._symbols, None
        if afresh or index is None or not index._catch_up():
            index = cls(owner)
        home._symbols = index
        return index

    def note(self, op: Operation) -> None:
        if op in self._names or symbol_name(op) is not None:
            self._changed.add(op)
            self._in_order = None

    def _catch_up(self) -> bool:
        """Return False if a name is now defined twice, which a scan will report."""
        changed, self._changed = self._changed, set()
        for op in changed:
            if op in self._names:
                del self.symbols[self._names.pop(op)]
        for op in changed:
            name = symbol_name(op)
            if name is not None and op.parent is self._owner:
                if self.symbols.setdefault(name, op) is not op:
                    return False
                self._names[op] = name
        return True

    def in_order(self) -> dict[str, Operation]:
        if self._in_order is None:
            self._in_order = _scan(self._owner)
        return self._in_order


class SymbolTable(Mapping[str, Operation]):
    """The symbols directly inside `op`, as they are when the table is made."""

    def __init__(self, op: Operation) -> None:
        self.op = as_op(op)
        self._symbols = self._read(SymbolIndex.of(op))
        self._nested: dict[Operation, SymbolTable] = {}

    def _read(self, index: SymbolIndex) -> dict[str, Operation]:
        return index.in_order()

    @classmethod
    def around(cls, op: Operation) -> SymbolTable:
        """Return the table in which the references of `op` are resolved."""
        scope = op.parent
        while scope is not None and "symbol_table" not in scope.traits:
            scope = scope.parent
        if scope is None:
            raise op.error("is not inside a symbol table")
        return cls(scope)

    def lookup(self, reference: str | SymbolRefAttr) -> Operation | None:
        """Follow a name or a nested reference; return None if it leads nowhere."""
        *outer, last = (reference,) if isinstance(reference, str) else reference.path
        table = self
        for name in outer:
            op = table.get(name)
            if op is None or "symbol_table" not in op.traits:
                return None
            if op not in table._nested:
                table._nested[op] = self._inner_table(op)
            table = table._nested[op]
        return table.get(last)

    def _inner_table(self, op: Operation) -> SymbolTable:
        return SymbolTable(op)

    def __getitem__(self, name: str) -> Operation:
        return self._symbols[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._symbols)

    def __len__(self) -> int:
        return len(self._symbols)


class PassingTable(SymbolTable):
    """A table that is good until the next edit, and so costs no scan after one."""

    def _read(self, index: SymbolIndex) -> dict[str, Operation]:
        return index.symbols

    def _inner_table(self, op: Operation) -> SymbolTable:
        return PassingTable(op)

    def __iter__(self) -> Iterator[str]:
        return iter(SymbolIndex.of(self.op).in_order())
