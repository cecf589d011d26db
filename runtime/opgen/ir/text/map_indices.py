"""An affine map written over its operands: `%i + 1, symbol(%n)`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ..builtin import affine
from ..builtin.affine import Expression, Variable
from ..builtin.layouts import AffineMapAttr
from ..core.values import Value
from .parsing.grammar.affine import ExpressionReader
from .parsing.parser import Parser
from .parsing.scopes import Use
from .printing.printer import Printer


class _Reader(ExpressionReader):
    """A value is a dimension or a symbol by its first use in a group."""

    _p: Parser

    def __init__(self, p: Parser) -> None:
        super().__init__(p)
        self._variables: dict[tuple[str, str], Variable] = {}
        self._letters: dict[str, str] = {}
        self._uses: dict[str, list[Use]] = {"d": [], "s": []}

    def group(self, keyword: str) -> list[Expression]:
        """Read one expression, or several as in `min(a, b)`."""
        self._letters.clear()
        if self._p.accept(keyword):
            return self._p.bracketed("(", self.sum)
        return [self.sum()]

    def finish(self, results: list[Expression]) -> tuple[AffineMapAttr, list[Use]]:
        dimensions, symbols = self._uses["d"], self._uses["s"]
        map = AffineMapAttr(len(dimensions), len(symbols), results)
        return map, dimensions + symbols

    def _variable(self) -> Variable:
        is_symbol = self._p.accept("symbol (")
        use = self._p.operand()
        if is_symbol:
            self._p.expect(")")
        letter = self._letters.setdefault(use[0], "s" if is_symbol else "d")
        key = letter, use[0]
        if key not in self._variables:
            self._variables[key] = Variable(letter, len(self._uses[letter]))
            self._uses[letter].append(use)
        return self._variables[key]


def parse_map_indices(p: Parser) -> tuple[AffineMapAttr, list[Use]]:
    if (plain := p._plain_indices()) is not None:
        return _selection(plain)
    reader = _Reader(p)
    is_empty = not (p.at(("%", "(", "-", "symbol")) or p.at_number())
    return reader.finish([] if is_empty else p.comma_list(reader.sum))


def _selection(indices: list[Use]) -> tuple[AffineMapAttr, list[Use]]:
    positions: dict[str, int] = {}
    uses: list[Use] = []
    items: list[int | str] = []
    for text, offset in indices:
        if text[0] == "%" and text not in positions:
            positions[text] = len(uses)
            uses.append((text, offset))
        items.append(positions.get(text, text))
    return _plain_map(len(uses), tuple(items)), uses


@lru_cache(maxsize=1024)
def _plain_map(count: int, items: tuple[int | str, ...]) -> AffineMapAttr:
    """An item is the position of a dimension, or the text of a number."""
    results: list[Expression] = [
        Variable("d", each) if isinstance(each, int) else int(each) for each in items
    ]
    return AffineMapAttr(count, 0, results)


def parse_map_groups(
    p: Parser, keyword: str
) -> tuple[AffineMapAttr, list[Use], list[int]]:
    reader = _Reader(p)
    groups = p.bracketed("(", lambda: reader.group(keyword))
    results = [each for group in groups for each in group]
    return *reader.finish(results), [len(group) for group in groups]


def map_indices_text(p: Printer, map: object, operands: Sequence[Value]) -> str:
    assert isinstance(map, AffineMapAttr)
    if len(operands) != map.dimension_count + map.symbol_count:
        p.use_generic_form()
        return ""
    if map.is_identity and not map.symbol_count:
        return p.values(operands)

    def name(variable: Variable) -> str:
        if variable.letter == "d":
            return p.names[operands[variable.position]]
        return f"symbol({p.names[operands[map.dimension_count + variable.position]]})"

    return ", ".join([affine.text(each, name) for each in map.results])
