"""The names that every spec can use: types, sets, traits and functions."""

from __future__ import annotations

import re
from typing import NamedTuple

from opgen.ir.support.floats import FORMATS

from .expressions import BOOL, INT, INTS, TYPE, TYPES, VALUE, VALUES, list_of

_is_integer_type = re.compile(r"[su]?i(0|[1-9][0-9]{0,5})").fullmatch


def is_scalar_type(name: str) -> bool:
    return name in FORMATS or name in ("index", "none") or bool(_is_integer_type(name))


# Builtin type constructors, with their classes in `opgen.ir`.
SHAPED = {
    "tensor": "TensorType",
    "vector": "VectorType",
    "memref": "MemRefType",
    "shaped": "ShapedType",
}
PARAMETRIC = {
    "complex": ("ComplexType", (("element", TYPE),)),
    "tuple": ("TupleType", (("members", TYPES),)),
    "function": ("FunctionType", (("inputs", TYPES), ("results", TYPES))),
}
CLASSES = {
    "AnyInteger": "IntegerType",
    "AnyFloat": "FloatType",
    **SHAPED,
    **{name: cls for name, (cls, _) in PARAMETRIC.items()},
}
SETS = ("AnyType", "SignlessInteger", "SignedInteger", "UnsignedInteger", "Static")

TRAITS = {
    "pure": "has no effect besides its results, so it can be erased when they are unused",
    "commutative": "gives the same result for its operands in any order",
    "constant": "yields its `value` attribute, which rules can read with `constant`",
    "elementwise": "has operands and results of one shape, or scalars",
    "terminator": "ends its block",
    "returns": "yields the results of the function around it",
    "function": "has a `function_type`, which its first region's arguments match",
    "symbol": "defines the symbol `sym_name`",
    "symbol_table": "is a scope for the symbols directly inside it",
    "isolated_from_above": "has regions that use no value from outside",
    "single_block": "has regions of at most one block",
    "no_terminator": "has blocks that need no terminator",
    "no_region_arguments": "has regions without arguments",
    "graph_regions": "has regions whose ops may use each other in any order",
    "prefixed_attributes": "takes only discardable attributes with a dialect prefix",
    "strict_properties": "takes no property from `attr-dict`, and writes `prop-dict` as `<a = 1, b>`",
    "same_variadic_operand_size": "has variadic operands of equal length",
    "same_variadic_result_size": "has variadic results of equal length",
    "attr_sized_operands": "stores `operandSegmentSizes` even with one variadic operand",
    "attr_sized_results": "stores `resultSegmentSizes` even with one variadic result",
}


class Signature(NamedTuple):
    arguments: tuple[str, ...]
    returns: str
    # Its name in `opgen.ir.ods`, if that differs.
    runtime: str = ""
    # Whether the last argument may repeat.
    repeats: bool = False
    # Whether it can give an unknown for known arguments.
    may_be_unknown: bool = False


FUNCTIONS = {
    "abs": Signature((INT,), INT),
    "min": Signature((INTS,), INT, "minimum"),
    "max": Signature((INTS,), INT, "maximum"),
    "sum": Signature((INTS,), INT, "total"),
    "product": Signature((INTS,), INT),
    "range": Signature((INT,), INTS, "span", repeats=True),
    "ceil_div": Signature((INT, INT), INT),
    "is_power_of_two": Signature((INT,), BOOL),
    "next_power_of_two": Signature((INT,), INT),
    "is_nan": Signature((INT,), BOOL),
    "broadcast": Signature((INTS, INTS), INTS, repeats=True),
    "concat": Signature((list_of(INTS), INT), INTS),
    "permute": Signature((INTS, INTS), INTS),
    "replace": Signature((INTS, INT, INT), INTS),
    "remove": Signature((INTS, INT), INTS),
    "shape": Signature((TYPE,), INTS, "sizes_in", may_be_unknown=True),
    "rank": Signature((TYPE,), INT, may_be_unknown=True),
    "is_static": Signature((TYPE,), BOOL),
    "is_scalable": Signature((TYPE,), BOOL),
    "same_shape": Signature((TYPE, TYPE), BOOL),
    "element": Signature((TYPE,), TYPE),
    "with_element": Signature((TYPE, TYPE), TYPE),
    "width": Signature((TYPE,), INT),
    "member": Signature((TYPE, INTS), TYPE),
    "inputs": Signature((TYPE,), TYPES),
    "outputs": Signature((TYPE,), TYPES),
    "types": Signature((VALUES,), TYPES),
    "shapes": Signature((VALUES,), list_of(INTS), "sizes_in_each", may_be_unknown=True),
    "constant": Signature((VALUE,), INTS, may_be_unknown=True),
    "is_constant": Signature((VALUE,), BOOL),
    "is_zero": Signature((VALUE,), BOOL, may_be_unknown=True),
}
# These take arguments of several sorts, so the checker knows them itself.
SPECIAL_FUNCTIONS = ("len", "all", "any", "type", "is_known")
