"""All that a VGF file holds, as plain values. Tables refer to each other by index."""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import NamedTuple

from opgen._layers import distinct

# The number of a descriptor set that goes by its position.
_UNNUMBERED = 0xFFFFFFFF


class Module(NamedTuple):
    # "Graph" or "Compute".
    kind: str
    name: str
    entry_point: str
    # "SPIRV", "Glsl" or "Hlsl".
    language: str
    # Empty if the host supplies it.
    code: bytes | str


class Resource(NamedTuple):
    # "Input", "Output", "Intermediate" or "Constant".
    category: str
    descriptor_type: int | None
    format: int
    shape: tuple[int, ...]
    strides: tuple[int, ...] = ()
    alias_group: int | None = None
    sampler: tuple[int, ...] | None = None


class Constant(NamedTuple):
    resource: int
    data: bytes
    # The axis along which two of each four elements are zero, or -1.
    sparse_axis: int = -1


class Slot(NamedTuple):
    binding: int
    resource: int


class Segment(NamedTuple):
    kind: str
    name: str
    module: int
    # Each descriptor set's number and slots.
    sets: tuple[tuple[int, tuple[Slot, ...]], ...]
    inputs: tuple[Slot, ...]
    outputs: tuple[Slot, ...]
    # Each graph constant's id and its index among the constants.
    constants: tuple[tuple[int, int], ...]
    dispatch_shape: tuple[int, ...]
    # Stage flags, offset and size.
    push_constants: tuple[tuple[int, int, int], ...]

    def slots(self) -> list[Slot]:
        return [
            *self.inputs,
            *self.outputs,
            *(s for _, each in self.sets for s in each),
        ]

    def bound_resources(self) -> dict[tuple[int | None, int | None], int]:
        """The index of the resource at each descriptor set and binding."""
        sets = self.sets or ((0, self.inputs + self.outputs),)
        return {
            (position if number == _UNNUMBERED else number, slot.binding): slot.resource
            for position, (number, slots) in enumerate(sets)
            for slot in slots
        }

    def without(self, resources: Set[int]) -> Segment:
        def kept(slots: tuple[Slot, ...]) -> tuple[Slot, ...]:
            return tuple(slot for slot in slots if slot.resource not in resources)

        return self._replace(
            sets=tuple((number, kept(slots)) for number, slots in self.sets),
            inputs=kept(self.inputs),
            outputs=kept(self.outputs),
        )

    def with_output(self, descriptor_set: int, slot: Slot) -> Segment:
        sets = list(self.sets)
        for position, (number, slots) in enumerate(sets):
            if descriptor_set == (position if number == _UNNUMBERED else number):
                sets[position] = number, (*slots, slot)
        return self._replace(sets=tuple(sets), outputs=(*self.outputs, slot))


class Tables(NamedTuple):
    vulkan_version: int
    modules: list[Module]
    resources: list[Resource]
    constants: list[Constant]
    segments: list[Segment]
    inputs: tuple[Slot, ...]
    input_names: tuple[str, ...]
    outputs: tuple[Slot, ...]
    output_names: tuple[str, ...]

    def named_inputs(self) -> dict[str, Slot]:
        return _named(self.inputs, self.input_names, "input")

    def named_outputs(self) -> dict[str, Slot]:
        return _named(self.outputs, self.output_names, "output")

    def copy(self) -> Tables:
        return self._replace(
            modules=list(self.modules),
            resources=list(self.resources),
            constants=list(self.constants),
            segments=list(self.segments),
        )


def _named(slots: Sequence[Slot], names: Sequence[str], noun: str) -> dict[str, Slot]:
    padded = [*names, *[""] * len(slots)][: len(slots)]
    return dict(zip(distinct(padded, noun), slots, strict=True))
