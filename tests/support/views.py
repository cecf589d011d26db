"""Random slices, views and regroupings, with result types that are right or nearly so."""

import random
import re

from opgen import ir
from opgen.dialects import func, memref, tensor

_STEP = re.compile(r"(?<=[<x\[ ])(\d+|\?)(?=[x,\]>])")


def _sizes(rng, rank):
    return [rng.choice([1, 1, 2, 3, 4, 8, None]) for _ in range(rank)]


def _memref(rng, shape):
    plain = ir.MemRefType(shape, ir.f32)
    strides = ir.StridedLayoutAttr.of(plain).strides
    offset, factor = rng.choice([0, 0, 5, None]), rng.choice([1, 2])
    terms = [f"d{axis} * {stride or 's0'}" for axis, stride in enumerate(strides)]
    names = ", ".join(f"d{axis}" for axis in range(len(shape)))
    layouts = [
        None,
        ir.StridedLayoutAttr([each and each * factor for each in strides], offset),
        ir.StridedLayoutAttr(_sizes(rng, len(shape)), offset),
        ir.parse_attribute(
            f"affine_map<({names})[s0] -> ({' + '.join([*terms, '2'])})>"
        ),
    ]
    return ir.MemRefType(shape, ir.f32, rng.choice(layouts))


def _groups(rng, rank):
    groups = []
    for axis in range(rank):
        if not groups or rng.random() < 0.5:
            groups.append([])
        groups[-1].append(axis)
    return groups


def _build(rng, dialect, source, n):
    rank = source.type.rank

    def mixed(*choices):
        return [rng.choice([*choices, n]) for _ in range(rank)]

    def expand():
        sizes, groups = [], []
        for size in source.type.shape:
            parts = rng.choice(
                [[size or n], [1, size or n], [size or n, 2 - bool(size)]]
            )
            groups.append(list(range(len(sizes), len(sizes) + len(parts))))
            sizes += parts
        return dialect.ExpandShape(source, sizes, reassociation=groups)

    part = memref.SubView if dialect is memref else tensor.ExtractSlice
    order = ir.AffineMapAttr.selecting(rank, rng.sample(range(rank), rank))
    builders = [
        expand,
        lambda: part(source, mixed(0, 0, 1), mixed(1, 1, 2), mixed(1, 1, 2)),
        lambda: dialect.CollapseShape(source, reassociation=_groups(rng, rank)),
    ]
    if dialect is memref:
        builders += [
            lambda: memref.Transpose(source, permutation=order),
            lambda: memref.ReinterpretCast(source, [0], mixed(1, 2), mixed(1, 2)),
        ]
    return rng.choice(builders)()


def inferred(dialect, count, seed):
    """Return functions that each hold one op, whose type a builder has inferred."""
    rng, sources = random.Random(seed), []
    while len(sources) < count:
        shape = _sizes(rng, rng.randrange(4))
        type = (
            _memref(rng, shape) if dialect is memref else ir.TensorType(shape, ir.f32)
        )
        module = ir.parse(f"func.func @f(%x: {type}, %n: index) {{ return }}")
        function = next(op for op in module.walk() if isinstance(op, func.Func))
        try:
            with ir.InsertionPoint(function.body):
                _build(rng, dialect, *function.body.arguments)
        except ir.Error:
            # Out of bounds, or not contiguous.
            continue
        sources.append(ir.to_text(module))
    return sources


def changed(sources, seed):
    """Change a size, a stride or an offset, or drop an axis of size 1, in each op."""
    rng, found = random.Random(seed), []
    for source in sources:
        start = source.index(" = ", source.index("func.func"))
        steps = list(_STEP.finditer(source, start))
        for step in rng.sample(steps, min(2, len(steps))):
            new = rng.choice(["0", "1", "2", "4", "?"])
            found.append(source[: step.start()] + new + source[step.end() :])
        head, _, result = source.rpartition("to ")
        result = re.sub(r"(?<=[<x])1x", "", result, count=1)
        found.append(f"{head}to " + re.sub(r"(?<=\[)[\d?]+, ", "", result, count=1))
    return found
