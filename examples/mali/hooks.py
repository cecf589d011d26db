"""Writes the tiling that the tables choose on each `linalg.matmul`."""

from contextlib import suppress

from mali import matmul_tiling

from opgen import ir
from opgen.dialects import linalg


def tile_matmuls(op: ir.Operation, *, tuning: str) -> None:
    for each in op.walk():
        if isinstance(each, linalg.Matmul) and _is_plain(each):
            # There is no answer for a dynamic size, or for sizes outside the table.
            with suppress(ir.NoAnswer):
                element = each.body.arguments[0].type
                row = matmul_tiling(tuning, element, *each.loop_sizes())
                tiles = [list(level) for level in row.tiles]
                each.attributes["lowering_config"] = ir.parse_attribute(
                    f"#iree_codegen.lowering_config<tile_sizes = {tiles}>"
                )


def _is_plain(matmul: linalg.Matmul) -> bool:
    has_usual_maps = (
        matmul.properties["indexing_maps"] == linalg.Matmul.indexing_maps.default
    )
    return has_usual_maps and "lowering_config" not in matmul.discardable
