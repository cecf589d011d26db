"""What the conversion folds away, against the evaluator on the export."""

import numpy as np
import pytest
from support.chains import (
    BIAS,
    IGNORE,
    OTHER_ZP,
    RAMP,
    WEIGHTS,
    ZERO,
    ZP,
    B,
    F,
    I,
    L,
    arrays,
    axis,
    bounds,
    chain,
    perms,
    window,
)
from support.exports import converted, layers_of, random_inputs

from opgen import evaluate, vgf


@pytest.fixture(autouse=True)
def _library(needs_module):
    needs_module("vgfpy")


PADDING, PADDED = [0, 0, 1, 0, 0, 1, 0, 0], "1x3x5x4xi8"
NO_SHIFT = (0, "1xi8")
# The ops that are left, and the steps.
FOLDS = {
    "identity": ("", ("identity", [F], F)),
    "same cast": ("", ("cast", [F], F)),
    "one part": ("", ("concat", [F], F, axis(1))),
    "no padding": ("", ("pad", [F, [0] * 8, ZERO], F)),
    "one tile": ("", ("tile", [F, [1] * 4], F)),
    "whole slice": ("", ("slice", [F, [0] * 4, [1, 2, 4, 4]], F)),
    "short reverse": ("", ("reverse", [F], F, axis(0))),
    "short sum": ("", ("reduce_sum", [F], F, axis(0))),
    "short argmax": ("", ("argmax", [F], "2x4x4xi32", axis(0))),
    "same reshape": ("", ("reshape", [F, [1, -1, 4, 4]], F)),
    "rank 0 reshape": ("", ("reshape", ["1xf32", []], "f32")),
    "same order": ("", ("transpose", [F], F, perms(0, 1, 2, 3))),
    "square transpose": ("Transpose", ("transpose", [F], F, perms(0, 1, 3, 2))),
    "same size": (
        "",
        (
            "resize",
            [F, [2] * 4, [0, 0], [0, 0]],
            F,
            "mode = #tosa.resize_mode<BILINEAR>",
        ),
    ),
    "one pixel": (
        "",
        ("max_pool2d", [F], F, arrays(kernel=[1, 1], stride=[1, 1], pad=[0] * 4)),
    ),
    "open clamp": ("", ("clamp", [B], B, bounds(-128, 127))),
    "nearly open clamp": ("Clamp", ("clamp", [B], B, bounds(-127, 127))),
    "endless clamp": ("", ("clamp", [F], F, bounds("0xFF800000", "0x7F800000", "f32"))),
    "clamp of NaNs": (
        "Clamp",
        ("clamp", [F], F, bounds("0xFF800000", "0x7F800000", "f32") + f", {IGNORE}"),
    ),
    "plus zero": ("", ("add", [(0.0, "1x1x1x1xf32"), F], F)),
    "zero that broadcasts": ("Add", ("add", ["1x1x1x1xi32", (0, I)], I)),
    "minus zero": ("", ("sub", [I, (0, I)], I)),
    "zero minus": ("Sub", ("sub", [(0, I), I], I)),
    "by one": ("", ("intdiv", [I, (1, I)], I)),
    "times one": ("", ("mul", [F, (1.0, F), NO_SHIFT], F)),
    "times shifted one": ("", ("mul", [(4, I), I, (2, "1xi8")], I)),
    "times a quarter": ("Mul", ("mul", [I, (1, I), (2, "1xi8")], I)),
    "times zero": ("", ("mul", [I, (0, I), NO_SHIFT], I)),
    "float times zero": ("Mul", ("mul", [F, (0.0, F), NO_SHIFT], F)),
    "gate times zero": ("", ("sigmoid", [F], F), ("mul", [0, (0.0, F), NO_SHIFT], F)),
    "zero times gate": ("", ("sigmoid", [F], F), ("mul", [(0.0, F), 0, NO_SHIFT], F)),
    "gate times two": (
        "Sigmoid Mul",
        ("sigmoid", [F], F),
        ("mul", [0, (2.0, F), NO_SHIFT], F),
    ),
    "equal to itself": ("", ("equal", [I, "x"], L)),
    "first choice": ("", ("select", [("true", L), F, F], F)),
    "second choice": ("", ("select", [("false", L), F, F], F)),
    "same choices": ("", ("abs", [F], F), ("select", [L, "x", "x"], F)),
    "select of not": ("Select", ("logical_not", [L], L), ("select", [0, F, F], F)),
    "abs of abs": ("Abs", ("abs", [F], F), ("abs", [0], F)),
    "negate of negate": (
        "",
        ("negate", [F, ZERO, ZERO], F),
        ("negate", [0, ZERO, ZERO], F),
    ),
    "saturating negates": (
        "Negate Negate",
        ("negate", [B, ZP, ZP], B),
        ("negate", [0, ZP, ZP], B),
    ),
    "widening casts": ("Cast", ("cast", [B], I), ("cast", [0], F)),
    "narrowing casts": ("Cast Cast", ("cast", [I], B), ("cast", [0], I)),
    "cast and back": ("", ("cast", ["4xf16"], "4xf32"), ("cast", [0], "4xf16")),
    "casts by way of f32": (
        "Cast Cast",
        ("cast", ["4xf16"], "4xf32"),
        ("cast", [0], "4xbf16"),
    ),
    "two clamps": (
        "Clamp",
        ("clamp", [B], B, bounds(-5, 50)),
        ("clamp", [0], B, bounds(0, 100)),
    ),
    "two reshapes": (
        "Reshape",
        ("reshape", [F, [8, 4]], "8x4xf32"),
        ("reshape", [0, [32]], "32xf32"),
    ),
    "two transposes": (
        "Transpose",
        ("transpose", [F], "1x4x4x2xf32", perms(0, 2, 3, 1)),
        ("transpose", [0], "4x1x4x2xf32", perms(2, 0, 1, 3)),
    ),
    "transpose of ones": (
        "Reshape",
        ("transpose", [F], "2x1x4x4xf32", perms(1, 0, 2, 3)),
        ("reshape", [0, [32]], "32xf32"),
    ),
    "two concats": (
        "Concat",
        ("concat", ["2xi8", "3xi8"], "5xi8", axis(0)),
        ("concat", ["1xi8", 0], "6xi8", axis(0)),
    ),
    "slice of a part": (
        "Slice",
        ("concat", ["2xi8", "3xi8"], "5xi8", axis(0)),
        ("slice", [0, [3], [2]], "2xi8"),
    ),
    "slice of two parts": (
        "Concat Slice",
        ("concat", ["2xi8", "3xi8"], "5xi8", axis(0)),
        ("slice", [0, [1], [2]], "2xi8"),
    ),
    "slice of pad": (
        "Pad",
        ("pad", ["4xi8", [2, 2], ZP], "8xi8"),
        ("slice", [0, [1], [7]], "7xi8"),
    ),
    "slice within pad": (
        "Slice",
        ("pad", ["4xi8", [2, 2], ZP], "8xi8"),
        ("slice", [0, [3], [3]], "3xi8"),
    ),
    "tile that broadcasts": (
        "Sub",
        ("tile", ["1x1x4x4xf32", [1, 2, 1, 1]], F),
        ("sub", [0, F], F),
    ),
    "one of two tiles": (
        "Tile Add",
        ("tile", ["1x1x4x4xf32", [1, 2, 1, 1]], F),
        ("add", [0, 0], F),
    ),
    "one pixel average": (
        "",
        (
            "avg_pool2d",
            [B, ZP, ZP],
            B,
            "acc_type = i32, " + arrays(kernel=[1, 1], stride=[1, 1], pad=[0] * 4),
        ),
    ),
    "casts of truth": ("Cast", ("cast", [L], B), ("cast", [0], I)),
    "conv of pad": (
        "Conv2D",
        ("pad", [B, PADDING, ZP], PADDED),
        ("conv2d", [0, WEIGHTS, BIAS, ZP, OTHER_ZP], "1x3x4x4xi32", window()),
    ),
    "conv of other pad": (
        "Pad Conv2D",
        ("pad", [B, PADDING, OTHER_ZP], PADDED),
        ("conv2d", [0, WEIGHTS, BIAS, ZP, OTHER_ZP], "1x3x4x4xi32", window()),
    ),
    "depthwise of pad": (
        "DepthwiseConv2D",
        ("pad", [B, PADDING, ZP], PADDED),
        ("depthwise_conv2d", [0, "2x2x4x1xi8", BIAS, ZP, ZP], "1x2x4x4xi32", window()),
    ),
    "pool of pad": (
        "MaxPool2D",
        ("pad", [B, PADDING, (-128, "1xi8")], PADDED),
        ("max_pool2d", [0], B, arrays(kernel=[2, 2], stride=[1, 1], pad=[0] * 4)),
    ),
    "transposed weights": (
        "Add",
        ("transpose", [(RAMP, I)], I, perms(0, 1, 3, 2)),
        ("add", [0, I], I),
    ),
    "cast of a splat": ("Add", ("cast", [(3, B)], F), ("add", [0, F], F)),
    "weights stay narrow": ("Cast Add", ("cast", [(RAMP, B)], F), ("add", [0, F], F)),
    "computed zero point": (
        "Negate",
        ("cast", [(3, "1xi32")], "1xi8"),
        ("negate", [B, 0, 0], B),
    ),
    "shape ops": (
        "Reshape",
        ("mul_shape", [[2], [4]], "!tosa.shape<1>"),
        ("concat_shape", [0, [4]], "!tosa.shape<2>"),
        ("reshape", [F, 1], "?x?xf32"),
    ),
}


@pytest.mark.parametrize("name", FOLDS)
def test_folding_keeps_the_values(name):
    left, *steps = FOLDS[name]
    assert layers_of(converted(chain(*steps))) == left.split()


def test_a_static_size_is_folded_into_a_shape():
    module = chain(
        ("dim", [F], "!tosa.shape<1>", axis(2)),
        ("concat_shape", [0, [-1]], "!tosa.shape<2>"),
        ("reshape", ["x", 1], "?x?xf32"),
    )
    (x,) = random_inputs(module)
    (y,) = evaluate.run(vgf.create(module), x).values()
    np.testing.assert_array_equal(y, x.reshape(4, 8))


def test_a_slice_reaches_to_the_end():
    model = vgf.create(chain(("slice", ["5xi8", [2], [-1]], "3xi8")))
    (y,) = evaluate.run(model, [1, 2, 3, 4, 5]).values()
    assert y.tolist() == [3, 4, 5]
