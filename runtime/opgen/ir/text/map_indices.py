"""An affine map written over its operands: `%i + 1, symbol(%n)`."""

from __future__ import annotations

from collections.abc import Sequence

from ..builtin import affine
from ..builtin.affine import Variable
from ..builtin.layouts import AffineMapAttr
from ..core.values import Value
from .parsing.grammar.affine import ExpressionReader
from .parsing.parser import Parser
from .parsing.scopes import Use
from .printing.printer import Printer


class _Reader(ExpressionReader):
    """A value is a dimension or a symbol by its first use."""

    _p: Parser

    def __init__(self, p: Parser) -> None:
        super().__init__(p)
        self._variables: dict[str, Variable] = {}
        self.uses: dict[str, list[Use]] = {"d": [], "s": []}

    def _variable(self) -> Variable:
        is_symbol = self._p.accept("symbol (")
        use = self._p.operand()
        if is_symbol:
            self._p.expect(")")
        if use[0] not in self._variables:
            letter = "s" if is_symbol else "d"
            self._variables[use[0]] = Variable(letter, len(self.uses[letter]))
            self.uses[letter].append(use)
        return self._variables[use[0]]


def parse_map_indices(p: Parser) -> tuple[AffineMapAttr, list[Use]]:
    reader = _Reader(p)
    is_empty = not (p.at(("%", "(", "-", "symbol")) or p.at_number())
    results = [] if is_empty else p.comma_list(reader.sum)
    dimensions, symbols = reader.uses["d"], reader.uses["s"]
    return AffineMapAttr(len(dimensions), len(symbols), results), dimensions + symbols


def map_indices_text(p: Printer, map: object, operands: Sequence[Value]) -> str:
    assert isinstance(map, AffineMapAttr)
    if len(operands) != map.dimension_count + map.symbol_count:
        p.use_generic_form()
        return ""

    def name(variable: Variable) -> str:
        if variable.letter == "d":
            return p.names[operands[variable.position]]
        return f"symbol({p.names[operands[map.dimension_count + variable.position]]})"

    return ", ".join([affine.text(each, name) for each in map.results])
