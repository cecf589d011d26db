"""Each function and operator of the rules, on static and on dynamic sizes."""

import json

import pytest
from quick import imported

from opgen import ir

# A list of sizes, and what it gives when S is 2x6 and when it is ?x6.
SIZES = [
    (
        "[S[0] + 1, S[1] - 1, S[0] * 2, -(-S[1]), abs(0 - S[0])]",
        "3x5x4x6x2",
        "?x5x?x6x?",
    ),
    ("[S[1] / S[0], S[1] // 4, S[0] % 2, ceil_div(S[1], 4)]", "3x1x0x2", "?x1x?x2"),
    (
        "[S[0] << 2, S[0] & 3, S[1] | 1, next_power_of_two(S[0] + 1)]",
        "8x2x7x4",
        "?x?x7x?",
    ),
    ("[len(S), min(S), max(S[1], 7), sum(S), product(S)]", "2x2x7x8x12", "2x?x7x?x?"),
    ("[rank(x), width(x), S[-1], *shape(x)[:1]]", "2x32x6x2", "2x32x6x?"),
    ("range(1, S[1], 2)", "1x3x5", "1x3x5"),
    ("range(S[0])", "0x1", None),
    ("broadcast(S, [1, 6], [2, 1])", "2x6", "?x6"),
    ("concat([S, [2, 1]], 1)", "2x7", "2x7"),
    ("concat(shapes([x, x]), 0)", "4x6", "?x6"),
    ("permute(S, [1, 0]) + remove(S, 1) + replace(S, 0, 9)", "6x2x2x9x6", "6x?x?x9x6"),
    ("[a * b for a, b in zip(S, [10, 100])]", "20x600", "?x600"),
    ("[n for n in S if n > 2]", "6", None),
    ("[1 if S[0] > 1 else 2, 1 if S[1] > 9 else 2]", "1x2", "?x2"),
    ("[1 if S[0] > 1 and S[1] > 9 else 2]", "2", "2"),
    ("[1 if both else 2]", "1", "?"),
    ("constant(c)", "3x4", "3x4"),
]
# A condition, and whether it passes when S is 2x6 and when it is ?x6.
CONDITIONS = [
    ("S[0] == 3", False, True),
    ("not S[0] == 2", False, True),
    ("S[0] != 2", False, True),
    ("3 <= S[0] <= 4", False, True),
    ("7 <= S[1] <= S[0]", False, False),
    ("S[0] in [3, 4]", False, True),
    ("S[0] not in [2, 4]", False, True),
    ("S == [3, 6]", False, True),
    ("S != [2, 6]", False, True),
    ("not (S[0] == 2 and S[1] == 6)", False, True),
    ("not (S[0] == 3 or S[1] == 6)", False, False),
    ("not both", False, True),
    ("all(n > 2 for n in S)", False, True),
    ("any(n > 6 for n in S)", False, True),
    ("not any(n == 2 for n in S)", False, True),
    ("not is_power_of_two(S[0])", False, True),
    ("is_known(S) and is_static(x)", True, False),
    ("x in Static", True, False),
    ("type(x) in tensor[AnyFloat, 2, _]", True, False),
    ("same_shape(x, with_element(x, i1)) and element(x) == f32", True, True),
    (
        "member(tuple[x, vector[f32, 2]], [1, 0]) == f32 and not is_scalable(x)",
        True,
        True,
    ),
    ("unscaled_shape(vector[f32, 2, [4]]) == [2, 4]", True, True),
    ("inputs(function[[x], [i1]]) == types([x])", True, True),
    ("outputs(function[[x], [i1]]) == [i8]", False, False),
    ("is_constant(c) and not is_constant(x) and not is_nan(S[0])", True, True),
    ("is_zero(c)", False, False),
    ("is_zero(x) and not is_zero(x)", True, True),
]


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    base = {
        "operands": {"x": "tensor[f32, *S]", "c": "AnyType"},
        "let": {"both": "S[0] > 1 and S[1] > 1"},
    }
    ops = {
        f"size{i}": {
            "extends": "Base",
            "let": {"R": text},
            "results": {"y": "tensor[i1, *R]"},
        }
        for i, (text, *_) in enumerate(SIZES)
    }
    for i, (text, *_) in enumerate(CONDITIONS):
        ops[f"check{i}"] = {"extends": "Base", "where": [text]}
    spec = {"opgen": 1, "dialect": "toy", "bases": {"Base": base}, "ops": ops}
    directory = tmp_path_factory.mktemp("expressions")
    with imported(directory, {"toy/ops.yaml": json.dumps(spec, indent=1)}) as package:
        yield package


def operands(shape):
    constant = ir.parse("%0 = arith.constant dense<[3, 4]> : tensor<2xi32>")
    x = ir.Block().add_argument(ir.parse_type(f"tensor<{shape}xf32>"))
    return x, constant.regions[0].entry.first


@pytest.mark.parametrize("index", range(len(SIZES)), ids=[row[0] for row in SIZES])
def test_sizes(toy, index):
    cls = getattr(toy, f"Size{index}")
    for shape, wanted in zip(("2x6", "?x6"), SIZES[index][1:], strict=True):
        if wanted is None:
            with pytest.raises(ir.Error, match="cannot be inferred"):
                cls(*operands(shape))
        else:
            op = cls(*operands(shape))
            assert str(op.y.type) == f"tensor<{wanted}xi1>"
            op.verify()


@pytest.mark.parametrize(
    "index", range(len(CONDITIONS)), ids=[r[0] for r in CONDITIONS]
)
def test_conditions(toy, index):
    text, *wanted = CONDITIONS[index]
    passed = []
    for shape in ("2x6", "?x6"):
        try:
            passed.append(bool(getattr(toy, f"Check{index}")(*operands(shape))))
        except ir.Error as error:
            assert f"needs {text}" in error.message
            passed.append(False)
    assert passed == wanted
