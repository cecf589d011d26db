"""The data of a graph's constants, as NumPy arrays."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from opgen import ir
from opgen.ir.ods import Operand
from opgen.ir.support.strings import shorten
from opgen.spv.dialect import spirv
from opgen.spv.scalars import SIZES

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_ID_MASK = 0xFFFFFFFF

Key = ir.Operation | ir.Value | tuple[ir.Operation, str]


class Stored(NamedTuple):
    type: ir.ShapedType
    data: bytes


def constant_id(op: spirv.GraphConstant) -> int:
    return op.graph_constant_id & _ID_MASK


def graph_constants(module: spirv.Module) -> list[spirv.GraphConstant]:
    cls = spirv.GraphConstant
    return [op for op in module.walk() if isinstance(op, cls)]


def tensor_type(op: ir.Operation) -> ir.ShapedType:
    type = op.results[0].type
    if not isinstance(type, spirv.Tensor) or not type.is_static:
        raise op.error(f"weights need a static shape, and {shorten(type)} has none")
    return type


def byte_size(type: ir.ShapedType) -> int:
    return (type.element_count or 0) * SIZES[type.element]


class _Lent(NamedTuple):
    """An inline constant's array that has been handed out, and what both held then."""

    array: NDArray[Any]
    data: bytes
    attribute: ir.Attribute


class Weights(Mapping["spirv.GraphConstant", "NDArray[Any]"]):
    """Maps each `GraphConstant` op of a module to its data.

    Any constant, inline or not, can also be looked up by its value, `conv.weight`, which
    stands for all its uses. `(conv, "weight")` gives that op a constant of its own.

    Change an array in place, or assign another. Data belongs to the op's id, so ops with
    one id share it. Floats that NumPy lacks (bf16, fp8) appear as float32.
    """

    def __init__(self, module: spirv.Module, stored: Mapping[int, Stored]) -> None:
        self._module, self._stored = module, dict(stored)
        # The arrays that have been handed out, and so may have changed.
        self._arrays: dict[int, NDArray[Any]] = {}
        self._lent: dict[ir.Operation, _Lent] = {}
        # The ids that the file binds, whether or not an op has them.
        self._reserved: Set[int] = frozenset()
        # Those that the file marks as unsigned, which a module cannot.
        self._unsigned: set[int] = set()

    def __iter__(self) -> Iterator[spirv.GraphConstant]:
        return (op for op in self._ops() if constant_id(op) in self._stored)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, key: object) -> bool:
        op = self._constant_of(key)
        if isinstance(op, spirv.GraphConstant):
            return constant_id(op) in self._stored
        return op is not None

    def __getitem__(self, key: Key) -> NDArray[Any]:
        op = self._constant_of(key)
        if op is None or key not in self:
            raise KeyError(key)
        if isinstance(key, tuple):
            op = self._own_copy(op, *key)
        if not isinstance(op, spirv.GraphConstant):
            return self._lend(op)
        id = constant_id(op)
        if id not in self._arrays:
            self._arrays[id] = _to_array(self._stored[id])
        return self._arrays[id]

    def __setitem__(self, key: Key, values: ArrayLike) -> None:
        """Copy `values`, which must have the constant's shape and fit its element type."""
        op = self._constant_of(key)
        if op is None:
            raise ir.Error(
                "expected a GraphConstant op, a constant tensor, or an op and the name "
                f"of an operand that is one; not {shorten(repr(key))}"
            )
        if isinstance(key, tuple):
            from opgen.ir.rewriting.undoing import undone_on_failure

            with undone_on_failure(key[0].parent or self._module):
                self._set(self._own_copy(op, *key), values)
        else:
            self._set(op, values)

    def _constant_of(self, key: object) -> ir.Operation | None:
        if (
            isinstance(key, tuple)
            and len(key) == 2
            and isinstance(key[0], ir.Operation)
        ):
            member = getattr(type(key[0]), str(key[1]), None)
            key = getattr(*key) if isinstance(member, Operand) else None
        op = key.defining_op if isinstance(key, ir.Value) else key
        if isinstance(op, spirv.GraphConstant):
            return op
        if isinstance(key, ir.Value) and isinstance(key.type, spirv.Tensor):
            if isinstance(op, spirv.Constant | spirv.ConstantCompositeReplicate):
                return op if self._module.contains(op) else None
        return None

    def _set(self, op: ir.Operation, values: ArrayLike) -> None:
        if not isinstance(op, spirv.GraphConstant):
            lent = self._lent.get(op)
            try:
                self._set_inline(op, values)
            except ir.Error:
                # A refused `+=` has changed the array, which must not be written back.
                if lent is not None and values is lent.array:
                    del self._lent[op]
                raise
            return
        id, new = constant_id(op), self._from_array(op, values)
        # `weights[op] += 1` assigns the array that was handed out, which stays live.
        if values is not self._arrays.get(id) or new.type is not self._stored[id].type:
            self._arrays.pop(id, None)
        self._stored[id] = new

    def _set_inline(self, op: ir.Operation, values: ArrayLike) -> None:
        from .editing.constants import set_inline

        new, id = self._from_array(op, values), self.unused_id()
        set_inline(op, ir.DenseElementsAttr.from_bytes(new.data, new.type), id)
        lent = self._lent.pop(op, None)
        is_live = lent is not None and values is lent.array
        if isinstance(op, spirv.GraphConstant):
            self._stored[id] = new
            if lent is not None and is_live:
                self._arrays[id] = lent.array
        elif lent is not None and is_live:
            self._note_lent(op, lent.array)

    def _lend(self, op: ir.Operation) -> NDArray[Any]:
        lent = self._lent.get(op)
        if lent is None or lent.attribute is not op.properties["value"]:
            self._note_lent(op, _inline_array(op))
        return self._lent[op].array

    def _note_lent(self, op: ir.Operation, array: NDArray[Any]) -> None:
        self._lent[op] = _Lent(array, array.tobytes(), op.properties["value"])

    def _write_back(self) -> None:
        """Put what was changed in place into the inline constants."""
        for op, (array, data, attribute) in list(self._lent.items()):
            is_current = op.properties["value"] is attribute
            if is_current and array.tobytes() != data and self._module.contains(op):
                self._set_inline(op, array)

    def _own_copy(
        self, op: ir.Operation, user: ir.Operation, name: str
    ) -> ir.Operation:
        """A binary holds equal constants once, so unrelated layers may share one."""
        value, id = op.results[0], None
        if isinstance(op, spirv.GraphConstant):
            id = constant_id(op)
        twins = [each for each in self._ops() if constant_id(each) == id]
        if len(value.uses) == 1 and len(twins) <= 1:
            return op
        copy = user._placed().insert(op.clone(), before=user)
        if op in self._lent:
            lent = self._lent[op]
            self._lent[copy] = lent._replace(array=lent.array.copy())
        if isinstance(op, spirv.GraphConstant) and isinstance(
            copy, spirv.GraphConstant
        ):
            new = self.unused_id()
            if id in self._stored:
                self._stored[new] = self._current(op)
            if id in self._unsigned:
                self._unsigned.add(new)
            copy.graph_constant_id = new
        setattr(user, name, copy.results[0])
        if not value.has_uses:
            op.erase()
        return copy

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
        self._write_back()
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
        return self._from_array(op, array)

    def _from_array(self, op: ir.Operation, values: ArrayLike) -> Stored:
        from .editing.constants import fitted

        type = tensor_type(op)
        is_unsigned = (
            isinstance(op, spirv.GraphConstant) and constant_id(op) in self._unsigned
        )
        try:
            data = fitted(values, op.results[0], is_unsigned).data
        except ir.Error as error:
            raise op.error(error.message) from None
        return Stored(type, data * (byte_size(type) // len(data)))


def _inline_array(op: ir.Operation) -> NDArray[Any]:
    value = op.properties["value"]
    if not isinstance(value, ir.DenseElementsAttr):
        value = ir.DenseElementsAttr(value, tensor_type(op))
    return value.to_numpy()


def _to_array(stored: Stored) -> NDArray[Any]:
    return ir.DenseElementsAttr.from_bytes(stored.data, stored.type).to_numpy()


def _view(stored: Stored) -> NDArray[Any]:
    import numpy as np

    from opgen.ir.builtin.numpy_arrays import _native_dtype

    dtype = _native_dtype(stored.type)
    if dtype is None or stored.type.element is ir.i1:
        return _to_array(stored)
    return np.frombuffer(stored.data, dtype).reshape(stored.type._sizes)
