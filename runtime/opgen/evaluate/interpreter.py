"""Runs the ops of a block in order, and lets go of each array after its last use."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Collection, Mapping, Sequence
from math import prod
from typing import Any

import numpy as np

from opgen import ir
from opgen._layers import layer_name
from opgen.ir.core.constants import constant_attribute
from opgen.ir.core.interfaces.calls import callee_of
from opgen.ir.core.interfaces.control_flow import yielded_by
from opgen.ir.core.interfaces.effects import is_removable
from opgen.ir.support import limits

from . import formulas, storage
from .storage import Array

# An array, or whatever a function gives for a type that holds no numbers.
Values = ChainMap[ir.Value, Any]


class Interpreter:
    """`given` has the results of some ops. Those in `watched` are kept in `seen`."""

    def __init__(
        self,
        given: Mapping[ir.Value, Any],
        watched: Collection[ir.Value],
        checks: bool,
    ) -> None:
        self._given, self._watched, self._checks = given, watched, checks
        self.seen: dict[ir.Value, Any] = {}
        self._depth = 0

    def region(
        self, region: ir.Region, arguments: Sequence[Any], outer: Values | None = None
    ) -> list[Any]:
        assert region.parent is not None
        if len(region.blocks) != 1 or (end := region.entry.terminator) is None:
            raise region.parent.error("only a region of one block can be run")
        if self._depth >= limits.NESTING:
            raise region.parent.error(f"calls nest more than {limits.NESTING} deep")
        own: dict[ir.Value, Any] = dict(zip(region.arguments, arguments, strict=True))
        values = ChainMap(own) if outer is None else outer.new_child(own)
        self._depth += 1
        for op, dying in self._schedule(region.entry, end):
            for result, array in zip(op.results, self._op(op, values), strict=True):
                own[result] = array
                if result in self._watched:
                    self.seen[result] = array
            for value in dying:
                own.pop(value, None)
        self._depth -= 1
        return [values[value] for value in yielded_by(end)]

    def _schedule(
        self, block: ir.Block, end: ir.Operation
    ) -> list[tuple[ir.Operation, list[ir.Value]]]:
        """Return the ops that are needed, each with the values that it is the last to use."""
        live, steps = set(end.operands), []
        for op in reversed(block.operations[:-1]):
            is_used = any(each in live or each in self._watched for each in op.results)
            if is_used or not is_removable(op):
                used = [value for inner in op.walk() for value in inner.operands]
                steps.append((op, [v for v in (*used, *op.results) if v not in live]))
                live.update(used)
        return steps[::-1]

    def _op(self, op: ir.Operation, values: Values) -> Sequence[Any]:
        try:
            return self._results(op, values)
        except ir.UnfilledHook:
            raise
        except MemoryError:
            raise op.error("there is not enough memory for its results") from None
        except (ir.Error, ImportError, TypeError, ValueError, IndexError) as error:
            if isinstance(error, ir.Error) and "_op" in vars(error):
                raise
            # The others come of a wrong call in a spec, or dynamic sizes that do not fit.
            cause = error.message if isinstance(error, ir.Error) else str(error)
            name = layer_name(op)
            raise op.error(f"layer '{name}': {cause}" if name else cause) from None

    def _results(self, op: ir.Operation, values: Values) -> Sequence[Any]:
        types = [result.type for result in op.results]
        if op.results and op.results[0] in self._given:
            return [self._given[each] for each in op.results]
        if "constant" in op.traits:
            return [storage.from_attribute(constant_attribute(op), types[0])]
        if isinstance(op, ir.CallInterface):
            return self._call(op, values)
        operands = [values[each] for each in op.operands]
        answers: Any
        if formula := getattr(op, "_compute", None):
            answers = formulas.apply(formula, operands, types, self._checks)
        elif function := getattr(op, "_compute_arrays", None):
            answers = function(lambda member: self._handed(member, values))
        elif hook := getattr(op, "_compute_whole", None):
            given = (each.type for each in op.operands)
            answers = hook(map(storage.to_attribute, operands, given).__next__)
        elif "cast" in op.traits:
            answers = operands
        elif not op.operands and is_removable(op):
            raise ir.Error(
                "its data is not in the module; run the .vgf that has the weights, "
                "or give `weights` in Python"
            )
        else:
            raise ir.Error("it cannot be run, since its spec has no 'computes'")
        if not isinstance(answers, Sequence) or len(answers) != len(types):
            raise ir.Error(
                f"its 'computes' must give a sequence of {len(types)} results"
            )
        return list(map(self._result, answers, types))

    def _call(self, op: ir.CallInterface, values: Values) -> list[Any]:
        callee = callee_of(op)
        if not isinstance(callee, ir.CallableInterface):
            raise ir.Error("only a call of a function by its name can be run")
        arguments = [values[each] for each in op.call_arguments()]
        return self.region(callee.callable_region(), arguments)

    def _handed(self, member: Any, values: Values) -> Any:
        """Return what a function gets for operands or for a region."""
        if isinstance(member, ir.Region):
            return lambda *arguments: self.region(member, arguments, values)
        if isinstance(member, ir.Value):
            return values[member]
        return [self._handed(each, values) for each in member]

    def _result(self, answer: Any, type: ir.Type) -> Any:
        if isinstance(answer, ir.Attribute):
            answer = storage.from_attribute(answer, type)
        if not storage.holds_numbers(type):
            return answer
        array = _shaped(np.asarray(answer), type)
        if self._checks and not storage.fits(array, type):
            low, high = storage.extremes(array)
            raise ir.NoAnswer(f"results from {low} to {high} overflow {type}")
        return storage.stored(array, type)


def _shaped(array: Array, type: ir.Type) -> Array:
    """As for a constant, one number fills the whole, and a flat list is cut up."""
    shape = type.shape if isinstance(type, ir.ShapedType) else ()
    if shape is None or shape == array.shape:
        return array
    sizes = [size for size in shape if size is not None]
    if len(sizes) < len(shape):
        pairs = zip(shape, array.shape, strict=False)
        if array.ndim == len(shape) and all(n in (None, size) for n, size in pairs):
            return array
    elif array.ndim == 0:
        return np.broadcast_to(array, sizes)
    elif array.ndim == 1 and array.size == prod(sizes):
        return array.reshape(sizes)
    raise ir.Error(f"a result of shape {list(array.shape)} does not fit {type}")
