"""Control flow and variables."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir
from opgen.dialects.tosa.graphs import (
    CondIf,
    Variable,
    VariableRead,
    VariableWrite,
    WhileLoop,
    Yield,
)
from opgen.ir import ods

from .tensors import shape_of, shapes_agree


def _is_like(first: ir.Type, second: ir.Type) -> bool:
    if not isinstance(first, ir.TensorType) or not isinstance(second, ir.TensorType):
        return False
    return first.element is second.element and shapes_agree(first, second)


def _match(what: str, found: Sequence[ir.Value], wanted: Sequence[ir.Value]) -> None:
    given, due = [value.type for value in found], [value.type for value in wanted]
    if len(given) != len(due) or not all(map(_is_like, given, due)):
        texts = [", ".join(map(str, types)) for types in (due, given)]
        raise ir.Error(f"{what} must be like ({texts[0]}), not ({texts[1]})")


def _yielded(name: str, region: ir.Region) -> Sequence[ir.Value]:
    last = region.entry.last
    if not isinstance(last, Yield):
        raise ir.Error(f"{name} must end with tosa.yield")
    return last.inputs


def verify_cond_if(op: CondIf) -> None:
    for name, region in (("then_graph", op.then_graph), ("else_graph", op.else_graph)):
        _match(f"the arguments of {name}", region.arguments, op.input_list)
        _match(f"what {name} yields", _yielded(name, region), op.output_list)


def verify_while_loop(op: WhileLoop) -> None:
    inputs = op.input_list
    _match("the results", op.output_list, inputs)
    _match("the arguments of cond_graph", op.cond_graph.arguments, inputs)
    _match("the arguments of body_graph", op.body_graph.arguments, inputs)
    _match("what body_graph yields", _yielded("body_graph", op.body_graph), inputs)
    types = [value.type for value in _yielded("cond_graph", op.cond_graph)]
    is_bool = len(types) == 1 and ods.element(types[0]) is ir.i1
    if not is_bool or any(size not in (1, None) for size in shape_of(types[0]) or ()):
        raise ir.Error("cond_graph must yield one tensor, of a single i1")


def parse_cond_if(p: ir.Parser, cls: type[CondIf]) -> ir.Operation:
    operands = [p.operand()]

    def assignment() -> None:
        # Each region names its arguments again, in its label.
        p.operand()
        p.expect("=")
        operands.append(p.operand())

    has_inputs = p.at("(")
    if has_inputs:
        p.bracketed("(", assignment)
    p.expect(":")
    types = [p.type()]
    results: Sequence[ir.Type] = ()
    if has_inputs:
        signature = p.function_type()
        types, results = [*types, *signature.inputs], signature.results
    elif p.accept("->"):
        results = p.bracketed("(", p.type) if p.at("(") else [p.type()]
    regions = [p.region()]
    p.expect("else")
    regions.append(p.region())
    entries = p.attr_dict()
    return p.create(cls, operands, types, results, attributes=entries, regions=regions)


def print_cond_if(p: ir.Printer, op: CondIf) -> None:
    pairs = zip(op.then_graph.arguments, op.input_list, strict=True)
    inputs = ", ".join(f"{p.names[name]} = {p.names[value]}" for name, value in pairs)
    types = [value.type for value in op.input_list]
    signature = str(ir.FunctionType(types, [value.type for value in op.output_list]))
    p.write(f" {p.names[op.condition]}")
    if inputs:
        p.write(f" ({inputs}) : {op.condition.type} {signature} ")
    else:
        p.write(f" : {op.condition.type} {signature.removeprefix('() ')} ")
    p.region(op.then_graph)
    p.write(" else ")
    p.region(op.else_graph)
    p.write(p.attr_dict(op))


def _variable_type(op: Variable) -> ir.TensorType:
    return ir.TensorType([None if n == -1 else n for n in op.var_shape], op.type)


def parse_variable_type(
    p: ir.Parser,
) -> tuple[ir.Attribute, ir.Attribute, ir.Attribute | None]:
    initial = p.attribute() if p.accept("=") else None
    if initial is None:
        p.expect(":")
    type = p.type() if initial is None else getattr(initial, "type", None)
    if not isinstance(type, ir.ShapedType) or type.shape is None:
        raise p.error("a variable needs a shaped type with a rank")
    sizes = [-1 if size is None else size for size in type.shape]
    shape = ir.DenseElementsAttr(sizes, ir.TensorType([len(sizes)], ir.index))
    return shape, ir.TypeAttr(type.element), initial


def print_variable_type(
    p: ir.Printer,
    op: Variable,
    var_shape: ir.Attribute,
    type: ir.Attribute,
    initial_value: ir.Attribute | None,
) -> None:
    whole = _variable_type(op)
    if initial_value is None:
        p.write(f": {whole}")
    elif getattr(initial_value, "type", None) is whole:
        p.write(f"= {initial_value}")
    else:
        p.use_generic_form()


def verify_variable_access(
    op: VariableRead | VariableWrite, symbols: ir.SymbolTable
) -> None:
    variable = symbols.get(op.name_)
    if not isinstance(variable, Variable):
        raise ir.Error(f"there is no tosa.variable called '{op.name_}'")
    (value,), wanted = op.operands or op.results, _variable_type(variable)
    if not _is_like(value.type, wanted):
        raise ir.Error(f"'{op.name_}' is a {wanted}, not a {value.type}")
