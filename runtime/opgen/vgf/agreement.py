"""A file describes each tensor twice: in a module, and as a resource for the host."""

from __future__ import annotations

from opgen import ir
from opgen.ir.support.strings import shorten

from .formats import has_element, has_shape
from .tables import Resource, Segment, Tables

# For each variable: whether it is an input and where it is bound; its type.
Interface = list[tuple[tuple[bool, int | None, int | None], ir.Type]]


def check_interface(tables: Tables, segment: Segment, interface: Interface) -> None:
    bound = segment.bound_resources()
    inputs: set[int] = set()
    outputs: set[int] = set()
    for (is_input, number, binding), type in interface:
        role = "input" if is_input else "output"
        if number is None or binding is None:
            raise ir.Error(f"segment {segment.name!r}: an {role} has no binding")
        place = f"segment {segment.name!r}: the {role} at bind({number}, {binding})"
        at = bound.get((number, binding))
        if at is None:
            raise ir.Error(f"{place} has no resource")
        check_resource(tables.resources[at], type, place)
        (inputs if is_input else outputs).add(at)
    for role, slots, used in (
        ("input", segment.inputs, inputs),
        ("output", segment.outputs, outputs),
    ):
        for slot in slots:
            if slot.resource not in used:
                raise ir.Error(
                    f"segment {segment.name!r} has resource {slot.resource} as an "
                    f"{role}, but its graph does not"
                )


def check_resource(resource: Resource, type: ir.Type, place: str) -> None:
    assert isinstance(type, ir.ShapedType)
    if not has_shape(resource, type):
        found = f"the shape {shorten(str(list(resource.shape)))}"
    elif not has_element(resource, type.element):
        found = f"the VkFormat {resource.format}"
    else:
        return
    raise ir.Error(f"{place} is {shorten(type)}, but its resource has {found}")
