"""What Vulkan, the one host of graphs, asks of a binary beyond what the IR verifies.

These rules apply only to writing, so a module that breaks one can be read and mended.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from opgen import ir
from opgen.ir.support.strings import shorten

from .. import limits
from ..codec import Places
from ..dialect import spirv
from ..registry import constant_operands
from ..requirements import Requirements
from ..scalars import SIZES

_NOT_IN_VULKAN = """Addresses AtomicStorage DeviceEnqueue Float16Buffer GenericPointer
    ImageBasic ImageMipmap ImageReadWrite ImageRect Kernel Linkage LiteralSampler
    NamedBarrier PipeStorage Pipes SampledRect SubgroupDispatch UniformDecoration
    Vector16""".split()
_NEED_VULKAN_MODEL = ("VulkanMemoryModel", "CooperativeMatrixKHR")
# The other storage classes need decorations that opgen does not write, or a shader.
_OWN_STORAGE = ("Private", "Workgroup")
_SHARED_STORAGE = ("Input", "Output", "Image")


def check_module(module: spirv.Module, needs: Requirements) -> None:
    """`module` has been verified and encoded, which showed that it `needs` so much."""
    _check_target(module, needs)
    top = list(module.body.entry)
    bodies = [op.body.entry for op in top if isinstance(op, spirv.Graph)]
    _check_ops(chain(top, *bodies))
    variables = [op for op in top if isinstance(op, spirv.GlobalVariable)]
    if len(variables) > limits.VARIABLES:
        raise module.error(f"a binary has at most {limits.VARIABLES} variables")
    for variable in variables:
        _check_variable(variable)


def _check_target(module: spirv.Module, needs: Requirements) -> None:
    for model in module.addressing_model, module.memory_model:
        if model in ("Physical32", "Physical64", "OpenCL"):
            raise module.error(f"Vulkan does not have the model {model}")
    names = [spirv.CapabilityAttr.from_number(each) for each in needs.capabilities]
    for name in names:
        if name in _NOT_IN_VULKAN:
            raise module.error(f"Vulkan does not have the capability {name}")
        if name == "BindlessTextureNV":
            raise module.error(
                f"the capability {name} needs an instruction that opgen does not write"
            )
        if name in _NEED_VULKAN_MODEL and module.memory_model != "Vulkan":
            raise module.error(
                f"the capability {name} needs the memory model Vulkan, "
                f"not {module.memory_model}"
            )


def _check_variable(op: spirv.GlobalVariable) -> None:
    storage, held = op.type.storage_class, op.type.pointee
    name = f"@{shorten(op.sym_name)}"
    place = op.descriptor_set, op.binding
    if storage == "UniformConstant":
        if None in place:
            raise op.error(f"{name} needs a `bind(set, binding)` in a binary")
        fits = isinstance(held, spirv.Tensor)
    elif place != (None, None):
        raise op.error(f"{name} is bound, so it must be in UniformConstant")
    elif storage in _OWN_STORAGE:
        fits = not any(isinstance(part, spirv.Pointer) for part in _parts(held))
    else:
        fits = storage in _SHARED_STORAGE and all(map(_is_shareable, _parts(held)))
    if not fits:
        raise op.error(f"{name} cannot hold {shorten(held)} in {storage} in a binary")


def _parts(type: ir.Type) -> Iterator[ir.Type]:
    if isinstance(type, spirv.Struct):
        for member in dict.fromkeys(type.members):
            yield from _parts(member)
    else:
        yield type


def _is_shareable(type: ir.Type) -> bool:
    """Narrower numbers would need a capability for each storage class."""
    if isinstance(type, ir.VectorType):
        return type._sizes[0] <= 4 and _is_shareable(type.element)
    return isinstance(type, spirv.Tensor) or SIZES.get(type, 0) >= 4


def _check_ops(ops: Iterable[ir.Operation]) -> None:
    extract = spirv.CompositeExtract
    replicate = spirv.ConstantCompositeReplicate
    constants = spirv.Constant, spirv.GraphConstant, replicate
    known: dict[type[ir.Operation], Places] = {}
    for op in ops:
        cls = type(op)
        if cls not in known:
            known[cls] = constant_operands(cls)
        for name, index in known[cls]:
            # Going by the index is much faster than the accessor.
            source = None if index is None else op.operands[index].defining_op
            if type(source) not in constants:
                _check_constant(op, name, constants)
        if isinstance(op, extract):
            _check_extract(op)
        elif isinstance(op, replicate):
            _check_replicate(op)


def _check_constant(op: ir.Operation, name: str, constants: tuple[type, ...]) -> None:
    given = getattr(op, name)
    for value in (given,) if isinstance(given, ir.Value) else given or ():
        source = value.defining_op
        if source is None:
            found = "an input of the graph"
        elif isinstance(source, constants):
            continue
        else:
            found = f"the result of {source.name}"
        raise op.error(f"{name} must be a constant in a binary, but is {found}")


def _check_extract(op: spirv.CompositeExtract) -> None:
    """The IR counts a tensor's elements and SPIR-V its rows; spirv-val takes neither."""
    type = op.composite.type
    for index in op.indices:
        if isinstance(type, spirv.Tensor):
            raise op.error(
                f"a binary cannot take an element out of {shorten(type)}; slice it"
            )
        if isinstance(type, spirv.Struct):
            type = type.members[index]


def _check_replicate(op: spirv.ConstantCompositeReplicate) -> None:
    type = op.results[0].type
    if isinstance(type, spirv.Tensor) and not type.is_static:
        raise op.error(
            f"needs a static shape in a binary, and {shorten(type)} has none"
        )
