"""The syntax of contractions and outer products, and the rules of a contraction's maps."""

from __future__ import annotations

from opgen import ir
from opgen.dialects.vector.arithmetic import Contract, OuterProduct
from opgen.dialects.vector.definitions import IteratorTypeAttr

_ITERATORS = {
    "parallel": IteratorTypeAttr("parallel"),
    "reduction": IteratorTypeAttr("reduction"),
}


def print_outerproduct(p: ir.Printer, op: OuterProduct) -> None:
    entries = p.other_attributes(op, ())
    if op.acc is not None:
        entries = {**entries, **op.properties}
    shown = f" {ir.DictionaryAttr(entries)}" if entries else ""
    p.write(f" {p.values(op.operands)}{shown} : {p.types(op.operands[:2])}")


def _sizes(op: Contract, index: int) -> dict[int, int]:
    """Return the size of each iterator that an operand has."""
    map, type = op.indexing_maps[index], op.operands[index].type
    shape = type.shape if isinstance(type, ir.VectorType) else ()
    count, positions = len(op.iterator_types), map.positions
    if map.symbol_count or map.dimension_count != count or len(positions) != len(shape):
        raise ir.Error(f"map {index} must take {count} dimensions to {len(shape)}")
    sizes = {at: n for at, n in zip(positions, shape, strict=True) if at is not None}
    if len(sizes) != len(shape):
        raise ir.Error(f"the results of map {index} must be distinct dimensions")
    return sizes


def verify_contract(op: Contract) -> None:
    lhs, rhs, acc = _sizes(op, 0), _sizes(op, 1), _sizes(op, 2)
    iterators = op.iterator_types
    if "reduction" not in iterators:
        raise ir.Error("at least one iterator must be a reduction")
    for at, iterator in enumerate(iterators):
        if iterator == "reduction" and not (at in lhs and at in rhs):
            raise ir.Error(f"both vectors must have the reduced dimension {at}")
        if at not in lhs and at not in rhs:
            raise ir.Error(f"neither vector has dimension {at}")
        if len(sizes := {each[at] for each in (lhs, rhs, acc) if at in each}) > 1:
            raise ir.Error(f"dimension {at} has the sizes {sorted(sizes)}")
    if "parallel" not in iterators:
        if acc:
            raise ir.Error("without a parallel iterator, the result has no sizes")
    elif not isinstance(op.acc.type, ir.VectorType):
        raise ir.Error("with a parallel iterator, the result is a vector")


def contract_mask_type(op: Contract) -> ir.Type:
    sizes: dict[int | None, tuple[int, bool]] = {}
    for map, value in zip(op.indexing_maps, (op.lhs, op.rhs), strict=False):
        type = value.type
        assert isinstance(type, ir.VectorType)
        pairs = zip(type.shape, type.scalable, strict=True)
        sizes.update(zip(map.positions, pairs, strict=True))
    shape, scalable = zip(*(sizes[at] for at in range(len(sizes))), strict=True)
    return ir.VectorType(shape, ir.i1, scalable)


def _iterator(name: ir.Attribute) -> ir.Attribute:
    if isinstance(name, ir.StringAttr) and name.value in _ITERATORS:
        return _ITERATORS[name.value]
    raise ir.Error(f'an iterator is "parallel" or "reduction", not {name}')


def parse_contract(p: ir.Parser, cls: type[Contract]) -> ir.Operation:
    start, leading = p.offset, p.attribute()
    if not isinstance(leading, ir.DictionaryAttr):
        raise p.error("expected a dictionary with the maps and the iterators", start)
    operands = [p.operand()]
    for _ in range(2):
        p.expect(",")
        operands.append(p.operand())
    attributes, trailing = dict(leading.entries), p.attr_dict()
    for name in sorted(attributes.keys() & trailing.keys()):
        raise ir.Error(f"'{name}' is given twice")
    p.expect(":")
    lhs = p.type()
    p.expect(",")
    rhs = p.type()
    p.expect("into")
    result = p.type()
    names = attributes.get("iterator_types")
    if not isinstance(names, ir.ArrayAttr):
        raise p.error("the dictionary needs an array of iterator_types", start)
    attributes["iterator_types"] = ir.ArrayAttr(map(_iterator, names.elements))
    attributes.update(trailing)
    return p.create(cls, operands, [lhs, rhs, result], [result], {}, attributes)


def print_contract(p: ir.Printer, op: Contract) -> None:
    leading = dict(op.properties)
    leading["iterator_types"] = ir.ArrayAttr(map(ir.StringAttr, op.iterator_types))
    if not op.fastmath:
        leading.pop("fastmath", None)
    p.write(
        f" {ir.DictionaryAttr(leading)} {p.values(op.operands)}{p.attr_dict(op)}"
        f" : {p.types(op.operands[:2])} into {op.result.type.text}"
    )
