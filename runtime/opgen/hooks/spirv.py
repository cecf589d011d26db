"""Hand-written parts of the spirv dialect. opgen only ever adds stubs here."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from opgen.dialects.spirv import attributes
from opgen.dialects.spirv.attributes import InterfaceVarAbi, TargetEnv
from opgen.dialects.spirv.graph import Graph, GraphOutputs
from opgen.dialects.spirv.structure import Constant, GlobalVariable
from opgen.dialects.spirv.types import Tensor

from opgen import ir
from opgen.ir import ods


def verify_attribute(
    op: ir.Operation, name: str, value: ir.Attribute, type: ir.Type | None
) -> None:
    if type is None:
        if name != "spirv.target_env" or not isinstance(value, TargetEnv):
            raise ir.Error(f"'{name}' is not spirv.target_env with a #spirv.target_env")
    elif name != "spirv.interface_var_abi" or not isinstance(value, InterfaceVarAbi):
        raise ir.Error(
            f"'{name}' is not spirv.interface_var_abi with a #spirv.interface_var_abi"
        )
    elif value.storage_class and not isinstance(
        type, ir.IntegerType | ir.IndexType | ir.FloatType
    ):
        raise ir.Error(
            f"'{name}' may give a storage class only for a scalar, not {type}"
        )


def parse_target_env(p: ir.AttributeParser, cls: type[TargetEnv]) -> ir.Attribute:
    p.expect("<")
    triple = ods.as_instance(p.attribute(), attributes.Vce)
    p.expect(",")
    options: dict[str, Any] = {}
    if p.accept("api ="):
        options["api"] = attributes.ClientApiAttr.parse_case(p)
        p.expect(",")
    if p.peek_keyword() is not None:
        options["vendor"] = attributes.VendorAttr.parse_case(p)
        if p.accept(":"):
            options["device_type"] = attributes.DeviceTypeAttr.parse_case(p)
            if p.accept(":"):
                options["device_id"] = p.integer()
        p.expect(",")
    limits = ods.as_instance(p.attribute(), attributes.ResourceLimits)
    p.expect(">")
    return cls(triple, limits, **options)


def print_target_env(attribute: TargetEnv) -> str:
    device = [attribute.vendor, attribute.device_type, attribute.device_id]
    while device and device[-1] in ("Unknown", None):
        device.pop()
    api = "" if attribute.api == "Unknown" else f"api={attribute.api}"
    parts = [
        str(attribute.triple),
        api,
        ":".join(map(str, device)),
        str(attribute.limits),
    ]
    return f"<{', '.join(filter(None, parts))}>"


def print_global_variable(p: ir.Printer, op: GlobalVariable) -> None:
    p.write(f" {ir.SymbolRefAttr(op.sym_name)}")
    shown = ["sym_name", "type"]
    if op.descriptor_set is not None and op.binding is not None:
        p.write(f" bind({op.descriptor_set}, {op.binding})")
        shown += ["descriptor_set", "binding"]
    p.write(f"{p.attr_dict(op, shown)} : {op.type}")


def parse_constant(p: ir.Parser, cls: type[Constant]) -> ir.Operation:
    value = cls.value.kind.parse(p)
    assert isinstance(value, ir.TypedAttr)
    may_repeat = isinstance(value.type, Tensor | ir.TensorType)
    type = p.type() if may_repeat and p.accept(":") else value.type
    return p.create(cls, result_types=[type], properties={"value": value})


def name_constant(op: Constant) -> Sequence[str | None]:
    type = op.results[0].type
    if isinstance(type, Tensor):
        return ("cst",)
    if isinstance(type, ir.VectorType):
        return (f"cst_vec_{type.element_count}x{type.element}",)
    value = op.value
    if not isinstance(value, ir.IntegerAttr):
        return (f"cst_{type}",)
    return (str(value) if type is ir.i1 else f"cst{value.value}_{type}",)


def tensor(
    cls: type[Constant],
    values: Any,
    element: ir.Type,
    shape: Sequence[int] | None = None,
) -> Constant:
    """Build a tensor from a NumPy array, nested lists, or one number to repeat.

    Without a `shape` it has that of `values`, and a single number has the shape [1].
    """
    if shape is None:
        shape, row = list(getattr(values, "shape", ())), values
        while isinstance(row, list | tuple):
            shape, row = [*shape, len(row)], row[0] if row else None
    return cls(value=values, result_type=Tensor(shape or [1], element))


def print_graph(p: ir.Printer, op: Graph) -> None:
    visibility = f" {op.sym_visibility}" if op.sym_visibility else ""
    p.write(f"{visibility} {ir.SymbolRefAttr(op.sym_name)}{ods.signature_text(p, op)}")
    entries = [p.attr_dict(op)[2:-1]]
    if op.entry_point is not None:
        entries.append(f"entry_point = {op.properties['entry_point']}")
    if any(entries):
        p.write(f" attributes {{{', '.join(filter(None, entries))}}}")
    if op.body.blocks:
        p.write(" ")
        p.region(op.body, arguments=False)


def with_inputs(cls: type[Graph], name: str, *inputs: ir.Type) -> Graph:
    """Start a graph. Build its ops in `body`, and finish it with `set_outputs`."""
    return cls(sym_name=name, function_type=ir.FunctionType(inputs, []))


def set_outputs(self: Graph, *outputs: ir.Value | ir.Operation) -> None:
    """Make the graph return these values, in place of any that it returned before."""
    block = self.body.entry
    old = block.terminator
    with ir.InsertionPoint(block):
        terminator = GraphOutputs(outputs)
    if old is not None and old.block is not None:
        old.erase()
    types = [value.type for value in terminator.operands]
    if len(types) != len(self.function_type.results):
        self.res_attrs = None
    self.function_type = ir.FunctionType(self.function_type.inputs, types)
