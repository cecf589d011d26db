"""The names that every spec can use: types, sets, traits and functions."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from opgen.ir.support.floats import FORMATS

from .references import BuiltinClass
from .sorts import ATTRIBUTE, BOOL, INT, INTS, TYPE, TYPES, VALUE, VALUES, ListOf, Sort

_is_integer_type = re.compile(r"[su]?i(0|[1-9][0-9]{0,5})").fullmatch


def is_scalar_type(name: str) -> bool:
    return name in FORMATS or name in ("index", "none") or bool(_is_integer_type(name))


CLASSES = {cls.value: cls for cls in BuiltinClass}
SHAPED = (
    BuiltinClass.TENSOR,
    BuiltinClass.VECTOR,
    BuiltinClass.MEMREF,
    BuiltinClass.SHAPED,
)
PARAMETERS: dict[BuiltinClass, tuple[tuple[str, Sort], ...]] = {
    BuiltinClass.COMPLEX: (("element", TYPE),),
    BuiltinClass.TUPLE: (("members", TYPES),),
    BuiltinClass.FUNCTION: (("inputs", TYPES), ("results", TYPES)),
}
SIGNEDNESS: dict[str, Literal["signless", "signed", "unsigned"]] = {
    "SignlessInteger": "signless",
    "SignedInteger": "signed",
    "UnsignedInteger": "unsigned",
}
SETS = ("AnyType", *SIGNEDNESS, "Static")

TRAITS = {
    "pure": "has no effect besides its results, so it can be erased when they are unused",
    "commutative": "gives the same result for its operands in any order",
    "constant": "yields its `value`, or else its only attribute, which expressions can read with `constant`",
    "elementwise": "has operands and results of one shape, or scalars",
    "cast": "yields its one operand, with another type",
    "recursive_effects": "has the effects of the ops inside it",
    "allows_unranked": "takes a type without a rank wherever a pattern has sizes",
    "reads_parent": "gives results that depend on the op around it",
    "scoped_indices": "takes only indices that derive from loop counters and from values at the top of its function",
    "terminator": "ends its block",
    "aborts": "is a terminator from which control goes nowhere",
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
    "reads_plain_form": "is also read as `operands {properties} : (types) -> types`",
    "same_variadic_operand_size": "has variadic operands of equal length",
    "same_variadic_result_size": "has variadic results of equal length",
    "attr_sized_operands": "stores `operandSegmentSizes` even with one variadic operand",
    "attr_sized_results": "stores `resultSegmentSizes` even with one variadic result",
}


class Signature(NamedTuple):
    arguments: tuple[Sort, ...]
    returns: Sort
    # How often the last argument may stand; None is any number of times.
    most_repeats: int | None = 1
    # Whether it can give an unknown for known arguments.
    may_be_unknown: bool = False


FUNCTIONS = {
    "abs": Signature((INT,), INT),
    "min": Signature((INTS,), INT),
    "max": Signature((INTS,), INT),
    "sum": Signature((INTS,), INT),
    "product": Signature((INTS,), INT),
    "range": Signature((INT,), INTS, most_repeats=3),
    "ceil_div": Signature((INT, INT), INT),
    "is_power_of_two": Signature((INT,), BOOL),
    "next_power_of_two": Signature((INT,), INT),
    "is_nan": Signature((INT,), BOOL),
    "broadcast": Signature((INTS, INTS), INTS, most_repeats=None),
    "concat": Signature((ListOf(INTS), INT), INTS),
    "permute": Signature((INTS, INTS), INTS),
    "replace": Signature((INTS, INT, INT), INTS),
    "remove": Signature((INTS, INT), INTS),
    "shape": Signature((TYPE,), INTS, may_be_unknown=True),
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
    "shapes": Signature((VALUES,), ListOf(INTS), may_be_unknown=True),
    "constant": Signature((VALUE,), INTS, may_be_unknown=True),
    "is_constant": Signature((VALUE,), BOOL),
    "is_zero": Signature((VALUE,), BOOL, may_be_unknown=True),
}
# Format 1 began without these, so an op, a fragment or a table of the name hides them.
LATER_FUNCTIONS = {
    "count_dynamic": Signature((INTS,), INT),
    "is_permutation": Signature((INTS,), BOOL),
    "unscaled_shape": Signature((TYPE,), INTS, may_be_unknown=True),
    "dimension_count": Signature((ATTRIBUTE,), INT),
    "symbol_count": Signature((ATTRIBUTE,), INT),
    "result_count": Signature((ATTRIBUTE,), INT),
}
# These take arguments of several sorts, so the checker knows them itself.
SPECIAL_FUNCTIONS = ("len", "all", "any", "type", "is_known")
# Only rules and methods have these. A function, a fragment or an op of the name hides them.
RULE_FUNCTIONS = ("converted", "elements", "inline")

# What `opgen opt` means by these, a pass cannot be called.
TAKEN_FLAGS = """
    allow-unregistered-dialect canonicalize cse h help infer-types inline load
    mlir-print-debuginfo mlir-print-ir-after-all mlir-print-op-generic mlir-timing
    no-implicit-module o output pass-pipeline rewrite split-input-file symbol-dce
    verify-diagnostics
    """.split()

# Calls that no spec can write, and that reading or planning puts in.
INTERNAL_FUNCTIONS = {
    "at_most_one": "the value in a list for an optional operand, if there is one",
    "flat": "the values of a variadic of variadics",
    "given": "a builder's argument, which is left out if it stands for an absent one",
    "given_element": "the element type of a result, unless that is still to be inferred",
    "given_type": "the type of a result, unless that is still to be inferred",
    "is_among": "`in`, for numbers as the attributes that they denote",
    "is_at_most": "`<=`, likewise",
    "is_below": "`<`, likewise",
    "is_equal": "`==`, likewise",
    "known": "its argument; a rewrite gives up if that is unknown",
    "option": "the value that the running pass has for an option, or else a default",
    "read_constant": "`constant`, with numbers that keep their type",
    "scalable": "the scalable size `[n]`",
    "type_in": "the type that an attribute is or has",
}
