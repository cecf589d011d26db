"""Works out before the conversion all that does not depend on a function's inputs."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir, passes
from opgen.dialects import func, tosa
from opgen.hooks.tosa import scalar_type
from opgen.ir import ods
from opgen.ir.builtin.elements import resource_elements
from opgen.ir.core.constants import constant_attribute
from opgen.ir.core.interfaces.effects import is_removable
from opgen.ir.rewriting.array_folding import fold_arrays
from opgen.ir.rewriting.folding import fold

# A result of no more bits than this is folded, even if its operands have fewer.
_FEW_BITS = 512
_BROADCASTING = """add sub mul intdiv pow maximum minimum equal greater greater_equal
    bitwise_and bitwise_or bitwise_xor logical_and logical_or logical_xor
    logical_left_shift logical_right_shift arithmetic_right_shift""".split()
_KEEP_BYTES = ("tosa.reshape", "tosa.identity", "quant.scast")


def fold_function(function: func.Func) -> None:
    block = function.body.entry
    for op in block.operations:
        if "constant" in op.traits:
            _read_constant(op)
    # A folded shape can give a size, and that size another shape.
    while True:
        if any(map(_is_open, (r.type for op in block for r in op.results))):
            passes.infer_types(function)
        changes = sum(map(_fold_constants, block.operations))
        changes += sum(map(_skip_tiles, block))
        if not changes + ir.rewrite(function, "tosa.tosa-fold"):
            return


def erase_unused(block: ir.Block) -> None:
    for op in reversed(block.operations):
        if is_removable(op) and not any(result.has_uses for result in op.results):
            op.erase()


def _is_open(type: ir.Type) -> bool:
    return isinstance(type, ir.ShapedType) and not type.is_static


def _skip_tiles(op: ir.Operation) -> bool:
    """A tile that only stretches sizes of 1 is needless for an op that broadcasts."""
    if op.name.removeprefix("tosa.") not in _BROADCASTING:
        return False
    for index in 0, 1:
        tile, other = op.operands[index].defining_op, op.operands[1 - index]
        if isinstance(tile, tosa.Tile) and not _is_open(other.type):
            old, new, beside = (
                ods.shape(each.type) for each in (tile.input1, tile.output, other)
            )
            is_static = not _is_open(tile.input1.type) and new == beside
            if is_static and all(a in (1, b) for a, b in zip(old, new, strict=True)):
                op._use_at([index], tile.input1)
                return True
    return False


def _read_constant(op: ir.Operation) -> None:
    """Make a `tosa.const` with dense elements of a resource or another dialect's tensor."""
    held, type = constant_attribute(op), op.results[0].type
    if held is None or not op.results[0].has_uses or type not in tosa.Tensor:
        return
    try:
        dense = resource_elements(held) or held
    except ir.Error as error:
        raise op.error(error.message) from None
    if isinstance(dense, ir.DenseElementsAttr):
        if dense is not held or not isinstance(op, tosa.Const):
            _replace(op, [dense])


def _fold_constants(op: ir.Operation) -> bool:
    if not op.operands or op.regions or "pure" not in op.traits or not op.results:
        return False
    operands = []
    for value in op.operands:
        source = value.defining_op
        is_constant = source is not None and "constant" in source.traits
        held = constant_attribute(source) if source and is_constant else None
        if not isinstance(held, ir.DenseElementsAttr):
            return False
        operands.append(held)
    answers = _computed(op, operands)
    if answers is not None:
        _replace(op, answers)
    return answers is not None


def _computed(
    op: ir.Operation, operands: list[ir.DenseElementsAttr]
) -> Sequence[ir.Attribute] | None:
    """Weights stay as small as they are: a cast to a wider type is left to run time."""
    types = [result.type for result in op.results]
    if not all(isinstance(type, ir.TensorType) for type in types):
        return fold(op, operands) if isinstance(types[0], tosa.Shape) else None
    if any(map(_is_open, types)):
        return None
    stored = list(map(_stored_type, types))
    if op.name in _KEEP_BYTES:
        if _bits(stored[0]) != _bits(operands[0].type):
            return None
        return [ir.DenseElementsAttr.from_bytes(operands[0].data, stored[0])]
    held = sum(_bits(each.type) for each in operands)
    grows = sum(map(_bits, stored)) > max(held, _FEW_BITS)
    if grows and not all(each.is_splat for each in operands):
        return None
    answers = None
    if hasattr(op, "_compute_arrays"):
        answers = fold_arrays(op, operands, stored)
    elif stored == types and not getattr(op, "input_unsigned", False):
        answers = fold(op, operands)
    if grows and not all(getattr(each, "is_splat", False) for each in answers or ()):
        return None
    return answers


def _stored_type(type: ir.Type) -> ir.ShapedType:
    assert isinstance(type, ir.TensorType)
    return ir.TensorType(type.shape, scalar_type(type.element))


def _bits(type: ir.ShapedType) -> int:
    return (type.element_count or 0) * getattr(type.element, "width", 0)


def _replace(op: ir.Operation, constants: Sequence[ir.Attribute]) -> None:
    with ir.InsertionPoint.before(op, op.location):
        for result, values in zip(op.results, constants, strict=True):
            cls = tosa.ConstShape if isinstance(result.type, tosa.Shape) else tosa.Const
            new = cls(values=values, result_type=result.type)
            result.replace_all_uses_with(new.output)
    op.erase()
