"""From the bytes of a VGF file to its tables."""

from __future__ import annotations

from typing import Any

from opgen import ir

from .library import library
from .tables import Constant, Module, Resource, Segment, Slot, Tables

# The second is that of files from before version 0.4.
_MAGICS = (b"VGF1", (4041331395).to_bytes(4, "little"))
_SAMPLER_FIELDS = "MinFilter MagFilter AddressModeU AddressModeV BorderColor".split()
# The header's fields end here; the rest of it is reserved.
_HEADER_IN_USE = 80


def is_vgf(data: bytes) -> bool:
    return data.startswith(_MAGICS)


def decode(data: bytes) -> Tables:
    vgf, view = library(), memoryview(data)
    header = _header(vgf, view)
    spans = {
        "ModuleTable": (header.GetModuleTableOffset(), header.GetModuleTableSize()),
        "ModelResourceTable": (
            header.GetModelResourceTableOffset(),
            header.GetModelResourceTableSize(),
        ),
        "Constant": (header.GetConstantsOffset(), header.GetConstantsSize()),
        "ModelSequenceTable": (
            header.GetModelSequenceTableOffset(),
            header.GetModelSequenceTableSize(),
        ),
    }
    _refuse_strays(data, sorted(spans.values()))
    modules, resources, constants, sequence = (
        _section(vgf, name, view, *span) for name, span in spans.items()
    )
    try:
        tables = Tables(
            header.GetEncoderVulkanHeadersVersion(),
            [_module(modules, i) for i in range(modules.size())],
            [_resource(resources, i) for i in range(resources.size())],
            [_constant(constants, i) for i in range(constants.size())],
            [_segment(sequence, i) for i in range(sequence.modelSequenceTableSize())],
            _slots(sequence, sequence.getModelSequenceInputBindingSlotsHandle()),
            _names(sequence, sequence.getModelSequenceInputNamesHandle()),
            _slots(sequence, sequence.getModelSequenceOutputBindingSlotsHandle()),
            _names(sequence, sequence.getModelSequenceOutputNamesHandle()),
        )
    except (RuntimeError, ValueError, IndexError) as error:
        raise ir.Error(f"a table is damaged: {error}") from None
    _check_indices(tables)
    return tables


def _header(vgf: Any, view: memoryview) -> Any:
    start = bytes(view[:4])
    if not is_vgf(start):
        raise ir.Error(f"not a VGF file: it starts with {start!r}")
    if len(view) < vgf.HeaderSize():
        raise ir.Error(f"cut short: the header takes {vgf.HeaderSize()} bytes")
    at = vgf.HEADER_VERSION_OFFSET
    major, minor, patch = view[at : at + 3]
    # Even a patch version may add fields, which saving would drop.
    if (major, minor, patch) > (
        vgf.HEADER_MAJOR_VERSION_VALUE,
        vgf.HEADER_MINOR_VERSION_VALUE,
        vgf.HEADER_PATCH_VERSION_VALUE,
    ):
        raise ir.Error(
            f"VGF {major}.{minor}.{patch} is newer than ai-ml-sdk-vgf-library; "
            "upgrade that"
        )
    header = vgf.CreateHeaderDecoder(view, vgf.HeaderSize(), len(view))
    if header is None:
        raise ir.Error(
            f"cut short or damaged: its sections do not fit in its {len(view)} bytes"
        )
    return header


def _refuse_strays(data: bytes, spans: list[tuple[int, int]]) -> None:
    """Saving writes the four sections, so anything between or after them would be lost."""
    at = _HEADER_IN_USE
    for offset, size in [*spans, (len(data), 0)]:
        if stray := data[at:offset].lstrip(b"\0"):
            raise ir.Error(
                f"byte {offset - len(stray)}: there is data outside the known sections, "
                "which could not be kept"
            )
        at = max(at, offset + size)


def _section(vgf: Any, name: str, view: memoryview, offset: int, size: int) -> Any:
    decoder = getattr(vgf, f"Create{name}Decoder")(view[offset:], size)
    if decoder is None:
        raise ir.Error(f"byte {offset}: the {name} section is damaged")
    return decoder


def _module(table: Any, index: int) -> Module:
    code: bytes | str
    if table.isSPIRV(index):
        words = table.getSPIRVModuleCode(index) if table.hasSPIRVCode(index) else None
        language, code = "SPIRV", bytes(words or b"")
    elif table.isGLSL(index):
        language, code = "Glsl", table.getGLSLModuleCode(index)
    elif table.isHLSL(index):
        language, code = "Hlsl", table.getHLSLModuleCode(index)
    else:
        raise ir.Error(
            f"module {index} is in an unknown language and could not be kept"
        )
    names = table.getModuleName(index), table.getModuleEntryPoint(index)
    return Module(table.getModuleType(index).name, *names, language, code)


def _resource(table: Any, index: int) -> Resource:
    handle, sampler = table.getSamplerConfigHandle(index), None
    if handle is not None:
        readers = (getattr(table, f"getSamplerConfig{f}") for f in _SAMPLER_FIELDS)
        sampler = tuple(read(handle) for read in readers)
    return Resource(
        table.getCategory(index).name,
        table.getDescriptorType(index),
        table.getVkFormat(index),
        tuple(table.getTensorShape(index) or ()),
        tuple(table.getTensorStride(index) or ()),
        table.getAliasGroupId(index),
        sampler,
    )


def _constant(table: Any, index: int) -> Constant:
    return Constant(
        table.getConstantMrtIndex(index),
        bytes(table.getConstant(index) or b""),
        table.getConstantSparsityDimension(index),
    )


def _segment(table: Any, index: int) -> Segment:
    ranges = table.getSegmentPushConstRange(index)
    return Segment(
        table.getSegmentType(index).name,
        table.getSegmentName(index),
        table.getSegmentModuleIndex(index),
        tuple(
            (
                table.getSegmentDescriptorSetIndex(index, i),
                _slots(table, table.getDescriptorBindingSlotsHandle(index, i)),
            )
            for i in range(table.getSegmentDescriptorSetInfosSize(index))
        ),
        _slots(table, table.getSegmentInputBindingSlotsHandle(index)),
        _slots(table, table.getSegmentOutputBindingSlotsHandle(index)),
        tuple(
            (binding.graphConstantId, binding.constantIndex)
            for binding in table.getSegmentConstantBindings(index)
        ),
        tuple(table.getSegmentDispatchShape(index) or (0, 0, 0)),
        tuple(
            (
                table.getPushConstRangeStageFlags(ranges, i),
                table.getPushConstRangeOffset(ranges, i),
                table.getPushConstRangeSize(ranges, i),
            )
            for i in range(
                0 if ranges is None else table.getPushConstRangesSize(ranges)
            )
        ),
    )


def _slots(table: Any, handle: Any) -> tuple[Slot, ...]:
    return tuple(
        Slot(
            table.getBindingSlotBinding(handle, i),
            table.getBindingSlotMrtIndex(handle, i),
        )
        for i in range(0 if handle is None else table.getBindingsSize(handle))
    )


def _names(table: Any, handle: Any) -> tuple[str, ...]:
    count = 0 if handle is None else table.getNamesSize(handle)
    return tuple(table.getName(handle, i) for i in range(count))


def _check_indices(tables: Tables) -> None:
    """The library trusts indices, and would crash on a wrong one."""
    segments = tables.segments
    slots = [*tables.inputs, *tables.outputs, *(s for g in segments for s in g.slots())]
    resources = [s.resource for s in slots] + [c.resource for c in tables.constants]
    for noun, indices, count in (
        ("resource", resources, len(tables.resources)),
        ("module", [g.module for g in segments], len(tables.modules)),
        (
            "constant",
            [i for g in segments for _, i in g.constants],
            len(tables.constants),
        ),
    ):
        if indices and max(indices) >= count:
            raise ir.Error(f"it refers to {noun} {max(indices)}, but has only {count}")
