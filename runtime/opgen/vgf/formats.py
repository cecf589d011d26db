"""How the resource table describes a tensor."""

from __future__ import annotations

from opgen import ir

from .tables import Resource

# Vulkan's VkFormat for each element type.
_FORMATS: dict[ir.Type, int] = {
    ir.i1: 1000460000,
    ir.bf16: 1000460001,
    ir.f8E4M3FN: 1000460002,
    ir.f8E5M2: 1000460003,
    ir.f16: 76,
    ir.f32: 100,
    ir.f64: 112,
}
# The format of signed integers is the next one.
_UNSIGNED = {8: 13, 16: 74, 32: 98, 64: 110}
for _width, _unsigned in _UNSIGNED.items():
    _FORMATS[ir.IntegerType(_width, "unsigned")] = _unsigned
    _FORMATS[ir.IntegerType(_width, "signed")] = _unsigned + 1
    _FORMATS[ir.IntegerType(_width)] = _unsigned + 1


def has_element(resource: Resource, element: ir.Type) -> bool:
    """A module does not say which integers are unsigned, so either format will do."""
    if isinstance(element, ir.IntegerType) and element is not ir.i1:
        return resource.format - _UNSIGNED[element.width] in (0, 1)
    return resource.format == _FORMATS[element]


def has_shape(resource: Resource, type: ir.ShapedType) -> bool:
    """Either side may leave a size open. A module spells rank 0 as one element."""
    if type.shape is None:
        return True
    sizes = resource.shape or (1,)
    return len(sizes) == len(type.shape) and all(
        size < 0 or wanted in (None, size)
        for size, wanted in zip(sizes, type.shape, strict=True)
    )


def is_unsigned(resource: Resource) -> bool:
    return resource.format in _UNSIGNED.values()


def unsigned(resource: Resource) -> Resource:
    """Return the resource with the unsigned format of its integers."""
    if is_unsigned(resource):
        return resource
    return resource._replace(format=resource.format - 1)


def retyped(
    resource: Resource, old: ir.ShapedType | None, new: ir.ShapedType
) -> Resource:
    """An unchanged element keeps its format, which may add that it is unsigned."""
    if new.shape is None:
        raise ir.Error(f"a VGF file cannot describe {new}, which has no rank")
    is_same = old is not None and old.element is new.element
    return resource._replace(
        format=resource.format if is_same else _FORMATS[new.element],
        shape=tuple(-1 if size is None else size for size in new.shape),
    )
