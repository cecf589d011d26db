"""Brings the tables into line with an edited graph."""

from __future__ import annotations

from opgen import ir

from .agreement import check_interface
from .formats import retyped
from .graph import Graph
from .tables import Constant, Resource, Tables
from .weights import Stored, constant_id


def update_interface(tables: Tables, index: int, graph: Graph) -> None:
    """An input or output may change its type, unless something else relies on that."""
    segment, now = tables.segments[index], graph._interface()
    if [place for place, _ in now] != [place for place, _ in graph._variables]:
        raise ir.Error(
            f"segment {segment.name!r}: its inputs, outputs or their bindings have "
            "changed, so the file's own could not be kept; use add_output or cut"
        )
    others = [each for i, each in enumerate(tables.segments) if i != index]
    shared = {slot.resource for each in others for slot in each.slots()}
    bound = segment.bound_resources()
    for ((_, number, binding), old), (_, new) in zip(
        graph._variables, now, strict=True
    ):
        if new is old:
            continue
        assert isinstance(old, ir.ShapedType) and isinstance(new, ir.ShapedType)
        at = bound[number, binding]
        if at in shared or not stands_alone(tables.resources[at]):
            raise ir.Error(
                f"segment {segment.name!r}: binding {binding} cannot change from {old} "
                f"to {new}, since other segments, strides or aliases rely on it"
            )
        tables.resources[at] = retyped(tables.resources[at], old, new)
    # One resource may stand behind several variables, of which only some changed.
    check_interface(tables, segment, now)


def stands_alone(resource: Resource) -> bool:
    return not resource.strides and resource.alias_group is None


def update_weights(tables: Tables, index: int, graph: Graph) -> None:
    """Changed data is added anew, since other segments may share the old."""
    segment = tables.segments[index]
    ops = {constant_id(op): op for op in graph.weights._ops()}
    # A binding that the graph never used is not ours to remove.
    bound = {i: at for i, at in segment.constants if i in ops or i not in graph._stored}
    for id, op in ops.items():
        old, new = graph._stored.get(id), graph.weights._current(op)
        if new == old:
            continue
        before = tables.constants[bound[id]] if old else None
        if (
            before
            and before.sparse_axis >= 0
            and not _is_sparse(new, before.sparse_axis)
        ):
            raise op.error(
                f"id {id} is marked 2:4 sparse along axis {before.sparse_axis}, and its "
                "new data is not; give dense data an id of its own"
            )
        at = _resource_for(tables, before, old, new)
        bound[id] = len(tables.constants)
        tables.constants.append(
            Constant(at, new.data, before.sparse_axis if before else -1)
        )
    tables.segments[index] = segment._replace(constants=tuple(bound.items()))


def _resource_for(
    tables: Tables, before: Constant | None, old: Stored | None, new: Stored
) -> int:
    resource = Resource("Constant", None, 0, ())
    if before and old:
        if old.type is new.type:
            return before.resource
        resource = tables.resources[before.resource]._replace(strides=())
    tables.resources.append(retyped(resource, old.type if old else None, new.type))
    return len(tables.resources) - 1


def _is_sparse(stored: Stored, axis: int) -> bool:
    import numpy as np

    array = ir.DenseElementsAttr.from_bytes(stored.data, stored.type).to_numpy()
    if axis >= array.ndim:
        return False
    starts = np.arange(0, array.shape[axis], 4)
    counts = np.add.reduceat((array != 0).astype(np.int8), starts, axis)
    return bool((counts <= 2).all())
