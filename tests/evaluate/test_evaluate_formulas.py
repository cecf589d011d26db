"""Every bundled formula gives on arrays what the exact folder gives for each element."""

import itertools
import random

import numpy as np
import pytest
from graphs import assert_same, one_op, output, run_op

from opgen import ir
from opgen.dialects import arith, math, tosa
from opgen.evaluate import formulas, storage
from opgen.ir.exact import constants

COUNT = 40
INTEGERS = ["i1", "i4", "i8", "i16", "i32", "i48", "i64"]
FLOATS = ["f8E4M3FN", "f8E5M2", "bf16", "f16", "f32", "f64"]
SCALARS = [*INTEGERS, *FLOATS]
# NumPy's own versions of the C library's functions may differ in a double's last bits.
INEXACT = set(
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp exp2 expm1 fpowi log log10 "
    "log1p log2 pow powf rsqrt sigmoid sin sincos sinh tan tanh".split()
)
NAN_MODES = [f"nan_mode = #tosa.nan_mode<{mode}>" for mode in ("PROPAGATE", "IGNORE")]
ROUNDINGS = [
    f"rounding_mode = #tosa.rounding_mode<{mode}_ROUND>"
    for mode in ("SINGLE", "DOUBLE", "INEXACT")
]
ATTRIBUTES = {
    "arith.cmpi": [f"predicate = {case} : i64" for case in range(10)],
    "arith.cmpf": [f"predicate = {case} : i64" for case in range(16)],
    "arith.truncf": ["", *(f"roundingmode = {case} : i32" for case in range(5))],
    "tosa.apply_scale": ROUNDINGS[:2],
    "tosa.arithmetic_right_shift": ["round = true", "round = false"],
    "tosa.cast": ["", "input_unsigned = true"],
    "tosa.maximum": NAN_MODES,
    "tosa.minimum": NAN_MODES,
}


def classes():
    for package in arith, math, tosa:
        for name in package.__all__:
            if hasattr(cls := getattr(package, name), "_compute"):
                yield cls


def many(*elements):
    return [f"tensor<{COUNT}x{element}>" for element in elements]


def one(*elements):
    return [f"tensor<1x{element}>" for element in elements]


def rescales():
    flags = [("true", "false"), ("false", "true"), ("false", "false")]
    rows = itertools.product(["i8", "i16", "i32"], ["i8", "i32"], ROUNDINGS, flags)
    for given, taken, rounding, (reads, writes) in rows:
        yield (
            [*many(given, "i32", "i8"), *one(given, taken)],
            many(taken),
            f"scale32 = true, per_channel = true, {rounding}, "
            f"input_unsigned = {reads}, output_unsigned = {writes}",
        )


def signatures(cls):
    """Yield operand types, result types and attributes, of which some are valid."""
    if cls is tosa.Rescale:
        yield from rescales()
        return
    count = cls._compute.__code__.co_argcount - 2
    # `tosa` verifies these for integers too, though TOSA does not define them.
    for a in FLOATS if cls.name.partition(".")[2] in INEXACT else SCALARS:
        attributes = ATTRIBUTES.get(cls.name, [""])
        if cls is tosa.Clamp:
            low, high = ("-1.5", "2.0") if a in FLOATS else ("-3", "5")
            limits = f"min_val = {low} : {a}, max_val = {high} : {a}"
            attributes = [f"{limits}, {mode}" for mode in NAN_MODES]
        operands = {
            "tosa.apply_scale": many(a, "i32", "i8"),
            "tosa.mul": [*many(a, a), *one("i8")],
            "tosa.negate": [*many(a), *one(a, a)],
            "tosa.select": many("i1", a, a),
            "arith.select": many("i1", a, a),
            "arith.scaling_extf": many(a, "f8E8M0FNU"),
            "arith.scaling_truncf": many(a, "f8E8M0FNU"),
            "math.fpowi": many(a, "i8"),
        }.get(cls.name, many(*[a] * count))
        if "index_cast" in cls.name:
            yield operands, many("index"), ""
            yield many("index"), many(a), ""
        others = SCALARS if count == 1 or "scal" in cls.name else {a, "i1", "i32"}
        results = [*([b] for b in sorted(others)), [a, a], [a, "i1"]]
        for result, each in itertools.product(results, attributes):
            yield operands, many(*result), each


def valid_ops(cls):
    for operands, results, attributes in signatures(cls):
        names = [f"%x{index}" for index in range(len(operands))]
        text = f"""func.func @f({", ".join(map("{}: {}".format, names, operands))}) {{
          %y:{len(results)} = "{cls.name}"({", ".join(names)}) {{{attributes}}}
            : ({", ".join(operands)}) -> ({", ".join(results)})
          return
        }}"""
        try:
            yield next(op for op in ir.parse(text).walk() if isinstance(op, cls))
        except ir.Error:
            continue


def draw(type, rng):
    """Small numbers, which serve as shifts, with extremes and any bits at all."""
    element = type.element
    if isinstance(element, ir.FloatType):
        special = [0.0, -0.0, 1.0, -1.0, 0.5, 2.5, -3.5, np.inf, -np.inf, np.nan]
        values = [
            rng.choice([rng.choice(special), rng.gauss(0, 2), rng.gauss(0, 2) ** 15])
            for _ in range(type.element_count)
        ]
        if element.text == "f8E8M0FNU":
            values = [2.0 ** rng.randint(-5, 5) for _ in values]
        return storage.stored(np.array(values), type)
    half = 1 << element.width - 1
    values = [
        rng.choice(
            [
                rng.choice([0, 1, -1, -half, half - 1]),
                rng.randrange(element.width + 2),
                rng.randrange(28, 50),
                rng.randrange(-half, half),
            ]
        )
        for _ in range(type.element_count)
    ]
    return storage.stored(np.array(values, object), type)


def exactly(op, row):
    """Return the folder's results for one element of each operand, or None."""
    given = [
        storage.to_attribute(x, operand.type.element)
        for x, operand in zip(row, op.operands, strict=True)
    ]
    types = [result.type.element for result in op.results]
    try:
        return [each.value for each in constants.apply(op._compute, given, types)]
    except ir.NoAnswer:
        return None


def compare(op, rng):
    """Return how many elements were defined."""
    arrays = np.broadcast_arrays(*(draw(each.type, rng) for each in op.operands))
    types = [result.type for result in op.results]
    expected = [exactly(op, row) for row in zip(*arrays, strict=True)]
    defined = np.array([each is not None for each in expected])
    for index in np.flatnonzero(~defined)[:3]:
        alone = [np.full(COUNT, array[index]) for array in arrays]
        with pytest.raises(ir.NoAnswer):
            formulas.apply(op._compute, alone, types, checks=True)
            pytest.fail(f"{op} is defined for {[x[0] for x in alone]}")
    if not defined.any():
        return 0
    # With and without the undefined elements, which must not disturb the others.
    kept = np.resize(np.flatnonzero(defined), COUNT)
    checked = formulas.apply(op._compute, [x[kept] for x in arrays], types, True)
    unchecked = formulas.apply(op._compute, arrays, types, False)
    for at, (found, among_all) in enumerate(zip(checked, unchecked, strict=True)):
        wanted = np.array([expected[index][at] for index in kept], found.dtype)
        is_inexact = op.name.partition(".")[2] in INEXACT or op.name == "math.fma"
        message = f"{op} of {[x[kept] for x in arrays]}"
        for each in found, among_all[kept]:
            if is_inexact and found.dtype == np.float64:
                np.testing.assert_allclose(each, wanted, 1e-12, err_msg=message)
            else:
                np.testing.assert_array_equal(each, wanted, message)
            if found.dtype.kind == "f":
                zeros = wanted == 0
                assert (np.signbit(each) == np.signbit(wanted))[zeros].all(), message
    return defined.sum()


@pytest.mark.parametrize("cls", list(classes()), ids=lambda cls: cls.name)
def test_arrays_agree_with_the_exact_folder(cls):
    rng = random.Random(cls.name)
    with np.errstate(all="ignore"):
        assert sum(compare(op, rng) for op in valid_ops(cls)) >= 10


@pytest.mark.parametrize("shape", [(300_001,), (3, 100_000), (2, 600, 250), (2, 0)])
def test_a_large_tensor_is_computed_in_pieces(shape):
    x = np.random.default_rng(0).integers(-(1 << 31), 1 << 31, shape, np.int32)
    type = f"tensor<{'x'.join(map(str, shape))}xi32>"
    assert_same(run_op("arith.muli", [x, x], type), x * x)


def test_operands_broadcast_across_pieces():
    rows, columns = (
        np.arange(400, dtype="i4")[:, None],
        np.arange(500, dtype="i4")[None],
    )
    found = run_op("tosa.sub", [rows, columns], "tensor<400x500xi32>")
    assert_same(found, rows - columns)


def test_an_undefined_element_is_found_in_a_later_piece():
    x = np.ones((400, 500), np.int32)
    x[390, 7] = 0
    with pytest.raises(ir.Error, match=r"element \[390, 7\] is undefined .* 0, 0"):
        run_op("tosa.intdiv", [x, x], "tensor<400x500xi32>", check=True)


@pytest.mark.parametrize("type", ["i64", "tensor<i64>"])
def test_rank_0_may_outgrow_64_bits_on_the_way(type):
    found = output(one_op("arith.muli", [type, type], type), 3 << 61, -7)
    assert_same(found, np.array(3 << 61))
