"""From tables to the bytes of a VGF file."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import Any

from opgen import ir

from .decoding import decode
from .library import library
from .tables import Module, Resource, Segment, Slot, Tables


def encode(tables: Tables) -> bytes:
    """The library can read more than it can write, so the result is read back."""
    try:
        data = _encode(library(), tables)
    except (TypeError, ValueError, AttributeError, RuntimeError) as error:
        cause = str(error).partition("\n")[0]
        raise ir.Error(f"Arm's library cannot write this file: {cause}") from None
    for name, wanted, got in zip(Tables._fields, tables, decode(data), strict=True):
        if wanted != got:
            raise ir.Error(f"Arm's library cannot keep this file's {name} as they are")
    return data


def _encode(vgf: Any, tables: Tables) -> bytes:
    encoder = vgf.CreateEncoder(tables.vulkan_version)

    def slots(listed: Iterable[Slot]) -> list[Any]:
        return [
            encoder.AddBindingSlot(s.binding, resources[s.resource]) for s in listed
        ]

    def add_segment(segment: Segment) -> None:
        encoder.AddSegmentInfo(
            module=modules[segment.module],
            name=segment.name,
            descriptors=[
                encoder.AddDescriptorSetInfo(slots(each), number)
                for number, each in segment.sets
            ],
            inputs=slots(segment.inputs),
            outputs=slots(segment.outputs),
            constantBindings=[
                vgf.GraphConstantBindingRef(id, constants[index])
                for id, index in segment.constants
            ],
            dispatchShape=segment.dispatch_shape,
            pushConstRanges=[
                encoder.AddPushConstRange(*each) for each in segment.push_constants
            ],
        )

    modules = [_add_module(vgf, encoder, module) for module in tables.modules]
    resources = [_add_resource(encoder, resource) for resource in tables.resources]
    constants = [
        encoder.AddConstant(resources[each.resource], each.data, each.sparse_axis)
        for each in tables.constants
    ]
    for segment in tables.segments:
        add_segment(segment)
    encoder.AddModelSequenceInputsOutputs(
        slots(tables.inputs),
        tables.input_names,
        slots(tables.outputs),
        tables.output_names,
    )
    encoder.Finish()
    stream = io.BytesIO()
    if not encoder.WriteTo(stream):
        raise RuntimeError("it refuses the tables")
    return stream.getvalue()


def _add_module(vgf: Any, encoder: Any, module: Module) -> Any:
    head = getattr(vgf.ModuleType, module.kind), module.name, module.entry_point
    if isinstance(module.code, bytes):
        return encoder.AddModule(*head, memoryview(module.code).cast("I").tolist())
    return encoder.AddModule(
        *head, getattr(vgf.ShaderType, module.language), module.code
    )


def _add_resource(encoder: Any, resource: Resource) -> Any:
    layout = resource.format, resource.shape, resource.strides
    if resource.category == "Constant":
        added = encoder.AddConstantResource(*layout)
    else:
        add = getattr(encoder, f"Add{resource.category}Resource")
        added = add(resource.descriptor_type, *layout, resource.alias_group)
    if resource.sampler is not None:
        encoder.AddSamplerConfig(added, *resource.sampler)
    return added
