"""A new VGF file, from a graph and its weights or from a `tosa` model."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any

from opgen import ir, passes, spv
from opgen._layers import input_names, main_function, output_names
from opgen.ir.support import collector
from opgen.ir.support.strings import shorten
from opgen.spv.dialect import spirv

from .formats import retyped
from .library import library
from .model import Model
from .tables import Constant, Module, Resource, Segment, Slot, Tables
from .weights import Stored, Weights, byte_size, constant_id

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# Vulkan's VK_DESCRIPTOR_TYPE_TENSOR_ARM.
_TENSOR_DESCRIPTOR = 1000460000
# As in Arm's converter. Every list of sizes is shorter, and so stays readable.
_MOST_INLINE_ELEMENTS = 16
# One number that is repeated over more bytes than this is not written out.
_MOST_REPEATED_BYTES = 1 << 20


def create(
    model: ir.Operation,
    weights: Mapping[Any, ArrayLike] | None = None,
    *,
    function: str | None = None,
    debug_info: bool = False,
) -> Model:
    """Make a VGF of a `spirv` graph or a `tosa` function, or of a module that holds one.

    `model` stays as it is. `weights` has the data of each `GraphConstant`, by its op or its
    id. `function` chooses among several. Layers keep their names; with `debug_info`, all
    locations are written.
    """
    if not isinstance(model, ir.Operation):
        raise ir.Error(f"expected a graph or a module, not {shorten(repr(model))}")
    if weights is not None and not isinstance(weights, Mapping):
        raise ir.Error(f"expected a mapping of weights, not {shorten(repr(weights))}")
    library()
    model.verify()
    return Model(file_bytes(model, weights or {}, function, debug_info), "<new VGF>")


def file_bytes(
    top: ir.Operation,
    weights: Mapping[Any, ArrayLike],
    function: str | None,
    debug_info: bool,
) -> bytes:
    """`top` has been verified."""
    # A program that only reads must not pay for importing these.
    from opgen.spv.writing.writer import encoded

    from .encoding import encode

    with collector.paused:
        source = main_function(top, function, "convert")
        graph = _copied(source) if isinstance(source, spirv.Graph) else _lowered(source)
        given = _by_id(weights, source)
        stored = _move_constants(graph, given)
        module = spv.make_module(graph)
        stored |= _given_data(module, given, stored)
        writer = encoded(module, debug_info, names=True)
        writer.check()
        return encode(_tables(source, graph, writer.to_bytes(), stored))


def _copied(source: spirv.Graph) -> spirv.Graph:
    """The copy of an entry point states the bindings that its variables have."""
    graph = source.clone()
    if variables := _variables(source):
        entries = [
            {"spirv.interface_var_abi": spirv.InterfaceVarAbi(number, binding)}
            for each in variables
            if (number := each.descriptor_set) is not None
            and (binding := each.binding) is not None
        ]
        split = len(graph.function_type.inputs)
        if len(entries) == split + len(graph.function_type.results):
            graph.arg_attrs, graph.res_attrs = entries[:split], entries[split:]
    return graph


def _variables(graph: spirv.Graph) -> list[Any]:
    module = graph.parent
    for op in module.body.entry if isinstance(module, spirv.Module) else ():
        if isinstance(op, spirv.GraphEntryPoint) and op.fn == graph.sym_name:
            assert module is not None
            symbols = ir.SymbolTable(module)
            return [symbols[name] for name in op.interface]
    return []


def _lowered(source: ir.Operation) -> spirv.Graph:
    """The other functions are copied too, since this one may call them."""
    if source.name != "func.func":
        raise source.error("a VGF is made of a spirv.ARM.Graph, or of a func.func")
    top = ir.parse("")
    for op in source.block or [source]:
        copy = top.regions[0].entry.append(op.clone())
        if "symbol" in op.traits:
            visibility = "public" if op is source else "private"
            copy.attributes["sym_visibility"] = ir.StringAttr(visibility)
    passes.run(top, "spirv.tosa-to-spirv")
    graph = ir.SymbolTable(top)[str(getattr(source, "sym_name", ""))]
    assert isinstance(graph, spirv.Graph)
    return graph


def _by_id(
    weights: Mapping[Any, ArrayLike], source: ir.Operation
) -> dict[int, ArrayLike]:
    ops = [op for op in source.walk() if isinstance(op, spirv.GraphConstant)]
    ids, found = set(map(constant_id, ops)), {}
    for key, values in weights.items():
        if isinstance(key, ir.OpResult):
            key = key.owner
        is_op = isinstance(key, spirv.GraphConstant)
        id = constant_id(key) if is_op else key
        if id in ids:
            found[id] = values
        # Another graph of the same module may have it.
        elif not (is_op and source.parent and source.parent.contains(key)):
            raise source.error(
                f"has no GraphConstant for the weight {shorten(repr(key))}"
            )
    for op in ops:
        if constant_id(op) not in found:
            raise op.error(
                f"id {constant_id(op)} has no data; "
                "give it to `vgf.create` among the weights"
            )
    return found


def _given_data(
    module: spirv.Module, given: Mapping[int, ArrayLike], moved: Mapping[int, Stored]
) -> dict[int, Stored]:
    weights = Weights(module, {})
    for op in weights._ops():
        if constant_id(op) not in moved:
            weights[op] = given[constant_id(op)]
    return weights._stored


def _move_constants(
    graph: spirv.Graph, taken: Mapping[int, object]
) -> dict[int, Stored]:
    """Replace large constants by graph constants, one id for all that are equal."""
    ids: dict[ir.DenseElementsAttr, int] = {}
    free = (id for id in count() if id not in taken)
    for op in graph.body.entry.operations:
        dense = op.value if isinstance(op, spirv.Constant) else None
        if not isinstance(dense, ir.DenseElementsAttr):
            continue
        type = dense.type
        is_small = (type.element_count or 0) <= _MOST_INLINE_ELEMENTS
        if is_small or not isinstance(type, spirv.Tensor):
            continue
        new: ir.Operation
        with ir.InsertionPoint.before(op, op.location):
            if dense.is_splat and byte_size(type) > _MOST_REPEATED_BYTES:
                number = dense._stored_values()[0]
                new = spirv.ConstantCompositeReplicate(value=number, result_type=type)
            else:
                if dense not in ids:
                    ids[dense] = next(free)
                new = spirv.GraphConstant(
                    graph_constant_id=ids[dense], result_type=type
                )
        op.results[0].replace_all_uses_with(new.results[0])
        op.erase()
    return {
        id: Stored(each.type, each.data * (byte_size(each.type) // len(each.data)))
        for each, id in ids.items()
    }


def _tables(
    source: ir.Operation, graph: spirv.Graph, code: bytes, stored: Mapping[int, Stored]
) -> Tables:
    resources = [_resource("Constant", each.type) for each in stored.values()]
    split, slots = len(graph.function_type.inputs), []
    sets: dict[int, list[Slot]] = {}
    signs = zip(_variables(graph), _unsigned(source, graph), strict=True)
    for index, (variable, is_unsigned) in enumerate(signs):
        slots.append(Slot(variable.binding, len(resources)))
        sets.setdefault(variable.descriptor_set, []).append(slots[-1])
        category = "Input" if index < split else "Output"
        try:
            resources.append(_resource(category, variable.type.pointee, is_unsigned))
        except ir.Error as error:
            raise graph.error(error.message) from None
    inputs, outputs = tuple(slots[:split]), tuple(slots[split:])
    segment = Segment(
        kind="Graph",
        name=graph.sym_name,
        module=0,
        sets=tuple((number, tuple(sets[number])) for number in sorted(sets)),
        inputs=inputs,
        outputs=outputs,
        constants=tuple((id, index) for index, id in enumerate(stored)),
        dispatch_shape=(0, 0, 0),
        push_constants=(),
    )
    return Tables(
        vulkan_version=0,
        modules=[Module("Graph", graph.sym_name, graph.sym_name, "SPIRV", code)],
        resources=resources,
        constants=[Constant(at, each.data) for at, each in enumerate(stored.values())],
        segments=[segment],
        inputs=inputs,
        input_names=tuple(input_names(source)),
        outputs=outputs,
        output_names=tuple(output_names(source)),
    )


def _resource(
    category: str, type: ir.ShapedType, is_unsigned: bool = False
) -> Resource:
    if is_unsigned and isinstance(type.element, ir.IntegerType):
        type = spirv.Tensor(type.shape, ir.IntegerType(type.element.width, "unsigned"))
    descriptor = None if category == "Constant" else _TENSOR_DESCRIPTOR
    return retyped(Resource(category, descriptor, 0, ()), None, type)


def _unsigned(source: ir.Operation, graph: spirv.Graph) -> Iterator[bool]:
    """Only a file's formats tell the host which inputs and outputs have no sign."""
    pairs = zip(_interface(source), _interface(graph), strict=True)
    for index, (old, new) in enumerate(pairs):
        assert isinstance(old.type, ir.ShapedType)
        element = old.type.element
        if index < len(graph.body.arguments):
            flags = [getattr(op, "input_unsigned", False) for op in new.users]
        else:
            flags = [getattr(new.defining_op, "output_unsigned", False)]
        yield (
            any(flags)
            or getattr(element, "signedness", "") == "unsigned"
            or not getattr(element, "is_signed", True)
        )


def _interface(function: ir.Operation) -> Sequence[ir.Value]:
    block = function.regions[0].entry
    assert block.terminator is not None
    return [*block.arguments, *block.terminator.operands]
