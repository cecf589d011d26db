"""Finding ops by their symbol names."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from .attributes import StringAttr, SymbolRefAttr
from .operation import Operation
from .strings import keyword_or_string, shorten


def symbol_name(op: Operation) -> str | None:
    name = op.properties.get("sym_name") or op.discardable.get("sym_name")
    return name.value if isinstance(name, StringAttr) else None


class SymbolTable(Mapping[str, Operation]):
    """The symbols directly inside `op`, as they are when the table is made."""

    def __init__(self, op: Operation) -> None:
        self.op = op
        self._symbols: dict[str, Operation] = {}
        self._nested: dict[Operation, SymbolTable] = {}
        for inner in (o for r in op.regions for b in r.blocks for o in b):
            name = symbol_name(inner)
            if name is not None and self._symbols.setdefault(name, inner) is not inner:
                raise inner.error(
                    f"@{shorten(keyword_or_string(name))} is defined twice"
                )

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
                table._nested[op] = SymbolTable(op)
            table = table._nested[op]
        return table.get(last)

    def __getitem__(self, name: str) -> Operation:
        return self._symbols[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._symbols)

    def __len__(self) -> int:
        return len(self._symbols)
