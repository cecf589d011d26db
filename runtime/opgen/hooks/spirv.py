"""Hand-written parts of the spirv dialect. opgen only ever adds stubs here."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from opgen import ir
from opgen.dialects.spirv import attributes
from opgen.dialects.spirv.attributes import EntryPointAbi, InterfaceVarAbi, TargetEnv
from opgen.dialects.spirv.graph import Graph, GraphOutputs
from opgen.dialects.spirv.structure import Constant, GlobalVariable
from opgen.dialects.spirv.types import Array, Struct, Tensor
from opgen.hooks.calls import verify_call as verify_call
from opgen.hooks.from_tosa.lowering import lower_tosa as lower_tosa
from opgen.hooks.from_tosa.tensors import open_tensor as open_tensor
from opgen.hooks.from_tosa.tensors import stored_elements as stored_elements
from opgen.hooks.literals import literal_shape
from opgen.ir import ods

if TYPE_CHECKING:
    from opgen.dialects.spirv.functions import Func
    from opgen.dialects.spirv.values import CompositeConstruct

_OP_ATTRIBUTES = {"spirv.target_env": TargetEnv, "spirv.entry_point_abi": EntryPointAbi}


def verify_attribute(
    op: ir.Operation, name: str, value: ir.Attribute, type: ir.Type | None
) -> None:
    if type is None:
        wanted = _OP_ATTRIBUTES.get(name)
        if wanted is None:
            raise ir.Error(f"'{name}' is not one of {', '.join(_OP_ATTRIBUTES)}")
        if not isinstance(value, wanted):
            raise ir.Error(f"'{name}' must hold a #{name}")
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


def parse_array(p: ir.AttributeParser, cls: type[Array]) -> ir.Type:
    p.expect("<")
    shape = p.shape()
    if shape is None or len(shape) != 1 or shape[0] is None:
        raise ir.Error("an array has one static size, as in <4 x f32>")
    element = p.type()
    stride = p.integer() if p.accept(", stride =") else None
    p.expect(">")
    return cls(shape[0], element, stride)


def print_array(type: Array) -> str:
    stride = "" if type.stride is None else f", stride={type.stride}"
    return f"<{type.count} x {type.element}{stride}>"


def parse_entry_point_abi(
    p: ir.AttributeParser, cls: type[EntryPointAbi]
) -> ir.Attribute:
    def sizes() -> ir.Attribute:
        return ir.DenseArrayAttr(p.bracketed("[", p.integer), ir.i32)

    p.expect("<")
    fields = ods.parse_struct(
        p,
        {
            "workgroup_size": sizes,
            "subgroup_size": p.integer,
            "target_width": p.integer,
        },
        required=(),
    )
    p.expect(">")
    return cls(**fields)


def print_entry_point_abi(attribute: EntryPointAbi) -> str:
    sizes = attribute.workgroup_size
    fields = {
        "workgroup_size": (
            None
            if sizes is None
            else list(ods.as_instance(sizes, ir.DenseArrayAttr).values)
        ),
        "subgroup_size": attribute.subgroup_size,
        "target_width": attribute.target_width,
    }
    given = [f"{name} = {value}" for name, value in fields.items() if value is not None]
    return f"<{', '.join(given)}>"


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


def parse_global_variable(p: ir.Parser, cls: type[GlobalVariable]) -> ir.Operation:
    visibility = cls.sym_visibility.kind
    properties = {
        "sym_visibility": visibility.parse(p) if visibility.at(p) else None,
        "sym_name": cls.sym_name.kind.parse(p),
    }
    if p.accept("bind ("):
        properties["descriptor_set"] = cls.descriptor_set.kind.parse(p)
        p.expect(",")
        properties["binding"] = cls.binding.kind.parse(p)
        p.expect(")")
    if p.accept("built_in ("):
        properties["built_in"] = cls.built_in.kind.parse(p)
        p.expect(")")
    entries = p.attr_dict()
    p.expect(":")
    properties["type"] = cls.type.kind.parse(p)
    return p.create(cls, properties=properties, attributes=entries)


def print_global_variable(p: ir.Printer, op: GlobalVariable) -> None:
    visibility = f" {op.sym_visibility}" if op.sym_visibility else ""
    p.write(f"{visibility} {ir.SymbolRefAttr(op.sym_name)}")
    shown = ["sym_visibility", "sym_name", "built_in", "type"]
    if op.descriptor_set is not None and op.binding is not None:
        p.write(f" bind({op.descriptor_set}, {op.binding})")
        shown += ["descriptor_set", "binding"]
    if op.built_in is not None:
        p.write(f" built_in({op.properties['built_in']})")
    p.write(f"{p.attr_dict(op, shown)} : {op.type}")


def parse_constant(p: ir.Parser, cls: type[Constant]) -> ir.Operation:
    value = cls.value.kind.parse(p)
    assert isinstance(value, ir.TypedAttr)
    may_repeat = isinstance(value.type, (Tensor, ir.TensorType))
    type = p.type() if may_repeat and p.accept(":") else value.type
    return p.create(cls, result_types=[type], properties={"value": value})


def verify_constant(op: Constant) -> None:
    value = op.properties["value"]
    if isinstance(value, (ir.StringAttr, ir.OpaqueAttr)):
        if not str(value).startswith("sparse<"):
            raise ir.Error(
                f"the value must be a number or inline elements, not {value}"
            )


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
        shape = literal_shape(values)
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
    inputs = [argument.type for argument in block.arguments]
    added = len(inputs) - len(self.function_type.inputs)
    if added and self.arg_attrs is not None and len(self.arg_attrs) != len(inputs):
        # Arguments are added at the end, but any of them may have been erased.
        self.arg_attrs = [*self.arg_attrs, *[{}] * added] if added > 0 else None
    self.function_type = ir.FunctionType(inputs, types)


def verify_function(op: Func) -> None:
    if (
        not op.body.blocks
        and op.parent is not None
        and op.parent.name == "spirv.module"
    ):
        raise ir.Error("needs a body inside a spirv.module")


def verify_constituents(op: CompositeConstruct) -> None:
    whole, parts = op.result.type, ods.types(op.constituents)
    if isinstance(whole, Struct):
        fits = parts == whole.members
    else:
        assert isinstance(whole, ir.ShapedType)
        is_vector = isinstance(whole, ir.VectorType)
        elements = [
            ods.element(part) if is_vector and isinstance(part, ir.VectorType) else part
            for part in parts
        ]
        if is_vector and len(parts) < 2:
            raise ir.Error("a vector is made of two constituents or more")
        fits = all(element is whole.element for element in elements)
        fits = fits and whole.element_count == sum(
            ods.product(ods.shape(part)) for part in parts
        )
    if not fits:
        raise ods.unmet(
            "the constituents must make up the result", constituents=parts, result=whole
        )
