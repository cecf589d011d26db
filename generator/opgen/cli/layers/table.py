"""Lays layers out in columns."""

from __future__ import annotations

from opgen.vgf.layers import Layer, Shape


def table_of(layers: list[Layer]) -> str:
    """The name comes last, since an exporter's may be longer than a line."""
    rows = [("op", "shape", "parameters", "MACs", "name")]
    for name, op, shapes, parameters, macs in layers:
        shown = "".join(c if c.isprintable() else repr(c)[1:-1] for c in name)
        kind, sizes = op.name.rpartition(".")[2], ", ".join(map(_shape_text, shapes))
        rows.append((kind, sizes, _count(parameters), _count(macs), shown))
    known = [layer.macs for layer in layers if layer.macs is not None]
    total = sum(known) if len(known) == len(layers) else None
    held = sum(layer.parameters for layer in layers)
    rows.append(("total", "", _count(held), _count(total), ""))
    a, b, c, d = (max(len(row[column]) for row in rows) for column in range(4))
    lines = (f"{r[0]:{a}}  {r[1]:{b}}  {r[2]:>{c}}  {r[3]:>{d}}  {r[4]}" for r in rows)
    return "".join(f"{line.rstrip()}\n" for line in lines)


def _count(number: int | None) -> str:
    return "?" if number is None else f"{number:,}"


def _shape_text(shape: Shape) -> str:
    if shape is None:
        return "*"
    return "x".join("?" if size is None else str(size) for size in shape) or "scalar"
