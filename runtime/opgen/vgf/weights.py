"""The data of a graph's constants, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from opgen import ir
from opgen.ir.support.strings import shorten
from opgen.spv.dialect import spirv
from opgen.spv.scalars import SIZES

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_ID_MASK = 0xFFFFFFFF


class Stored(NamedTuple):
    type: ir.ShapedType
    data: bytes


def constant_id(op: spirv.GraphConstant) -> int:
    return op.graph_constant_id & _ID_MASK


def graph_constants(module: spirv.Module) -> list[spirv.GraphConstant]:
    cls = spirv.GraphConstant
    return [op for op in module.walk() if isinstance(op, cls)]


def tensor_type(op: spirv.GraphConstant) -> ir.ShapedType:
    type = op.output.type
    if not isinstance(type, spirv.Tensor) or not type.is_static:
        raise op.error(f"weights need a static shape, and {shorten(type)} has none")
    return type


def byte_size(type: ir.ShapedType) -> int:
    return (type.element_count or 0) * SIZES[type.element]


class Weights(Mapping["spirv.GraphConstant", "NDArray[Any]"]):
    """Maps each `GraphConstant` op of a module to its data.

    Change an array in place, or assign another. Data belongs to the op's id, so ops with
    one id share it. Floats that NumPy lacks (bf16, fp8) appear as float32.
    """

    def __init__(self, module: spirv.Module, stored: Mapping[int, Stored]) -> None:
        self._module, self._stored = module, dict(stored)
        # The arrays that have been handed out, and so may have changed.
        self._arrays: dict[int, NDArray[Any]] = {}
        # The ids that the file binds, whether or not an op has them.
        self._reserved: Set[int] = frozenset()

    def __iter__(self) -> Iterator[spirv.GraphConstant]:
        return (op for op in self._ops() if constant_id(op) in self._stored)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, op: spirv.GraphConstant) -> NDArray[Any]:
        if (
            not isinstance(op, spirv.GraphConstant)
            or constant_id(op) not in self._stored
        ):
            raise KeyError(op)
        id = constant_id(op)
        if id not in self._arrays:
            self._arrays[id] = _to_array(self._stored[id])
        return self._arrays[id]

    def __setitem__(self, op: spirv.GraphConstant, values: ArrayLike) -> None:
        """Copy `values`, which must have the op's shape and fit its element type."""
        if not isinstance(op, spirv.GraphConstant):
            raise ir.Error(f"expected a GraphConstant op, not {shorten(repr(op))}")
        id, new = constant_id(op), _from_array(op, values)
        # `weights[op] += 1` assigns the array that was handed out, which stays live.
        if values is not self._arrays.get(id) or new.type is not self._stored[id].type:
            self._arrays.pop(id, None)
        self._stored[id] = new

    def unused_id(self) -> int:
        """Return an id for a new `GraphConstant`."""
        taken = {*self._reserved, *self._stored, *map(constant_id, self._ops())}
        if _ID_MASK in taken:
            return next(id for id in count() if id not in taken)
        return max(taken, default=-1) + 1

    def _ops(self) -> list[spirv.GraphConstant]:
        return graph_constants(self._module)

    def _for_reading(self) -> dict[spirv.GraphConstant, NDArray[Any]]:
        """Like `dict(self)`, but data that was never handed out is not copied."""
        return {
            op: self._arrays[id] if id in self._arrays else _view(self._stored[id])
            for op in self._ops()
            if (id := constant_id(op)) in self._stored
        }

    def _current(self, op: spirv.GraphConstant) -> Stored:
        id = constant_id(op)
        stored, array = self._stored.get(id), self._arrays.get(id)
        if stored is None:
            raise op.error(f"id {id} has no data; assign it to `weights[op]`")
        if stored.type is not op.output.type:
            raise op.error(
                f"id {id} is {op.output.type}, but its data is {stored.type}; "
                "assign new data to `weights[op]`"
            )
        # Widening and narrowing need not keep every NaN, so untouched data is left be.
        if array is None or array.tobytes() == _to_array(stored).tobytes():
            return stored
        return _from_array(op, array)


def _to_array(stored: Stored) -> NDArray[Any]:
    return ir.DenseElementsAttr.from_bytes(stored.data, stored.type).to_numpy()


def _view(stored: Stored) -> NDArray[Any]:
    import numpy as np

    from opgen.ir.builtin.numpy_arrays import _native_dtype

    dtype = _native_dtype(stored.type)
    if dtype is None or stored.type.element is ir.i1:
        return _to_array(stored)
    return np.frombuffer(stored.data, dtype).reshape(stored.type._sizes)


def _from_array(op: spirv.GraphConstant, values: ArrayLike) -> Stored:
    type = tensor_type(op)
    try:
        dense = ir.DenseElementsAttr(values, type)
    except ir.Error as error:
        raise op.error(error.message) from None
    return Stored(type, dense.data * (byte_size(type) // len(dense.data)))
