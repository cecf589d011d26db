"""The bundled rule sets keep what a program computes."""

import itertools
import os
import random
import re
import subprocess
import sys

import pytest

from opgen import ir
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa

I32_EDGES = [-(2**31), 2**31 - 1, -1, 0, 1, 19689]
WORDS = [0x80808080, 0x7F7F7F7F, 0xFFFFFFFF, 0x807FFF01, 0x01FF7F80, 0x80000000]
V = "vector<4xi32>"


def signed(value, bits=32):
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def lanes(word, is_signed):
    found = [word >> shift & 0xFF for shift in (0, 8, 16, 24)]
    return [signed(byte, 8) for byte in found] if is_signed else found


def rewritten(text, *sets):
    module = ir.parse(text)
    assert ir.rewrite(module, *sets)
    module.verify()
    return ir.to_text(module)


def output_of(*command, input):
    done = subprocess.run(command, input=input, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def folded(tool, text):
    """Return what each function returns, once MLIR has folded it to constants."""
    # MLIR cannot fold CompositeConstruct, but it can fold its twin.
    text = re.sub(
        r"spirv.CompositeConstruct (.*) : .* ->", r"vector.from_elements \1 :", text
    )
    found = []
    for body in output_of(tool("iree-opt"), "--canonicalize", input=text).split("@f")[
        1:
    ]:
        constants = dict(
            re.findall(r"(%\S+) = \S+onstant (?:dense<)?([-\d, \[\]]+)", body)
        )
        returned = re.search(r"(?:return|ReturnValue) (.*) :", body)[1].split(", ")
        numbers = " ".join(constants[name] for name in returned)
        found.append([int(n) for n in re.findall(r"-?\d+", numbers)])
    return found


def function(index, result, *lines):
    body = "\n".join(lines)
    return f'spirv.func @f{index}() -> {result} "None" {{\n{body}\nspirv.ReturnValue %r : {result}\n}}\n'


def test_the_judge_holds(shared, needs_module):
    needs_module("iree.compiler")
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    command = [sys.executable, shared / "judge/rewrites.py", shared / "cases/rewrites"]
    done = subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("type", ["i32", "vector<2xi32>"])
def test_expanded_multiply_gives_both_halves(tool, type):
    pairs = list(itertools.product(I32_EDGES, repeat=2))
    spelled = "{}" if type == "i32" else "dense<{}>"
    text = "".join(f"""func.func @f{index}() -> ({type}, {type}) {{
              %a = arith.constant {spelled.format(a)} : {type}
              %b = arith.constant {spelled.format(b)} : {type}
              %low, %high = arith.mulsi_extended %a, %b : {type}
              return %low, %high : {type}, {type}
            }}""" for index, (a, b) in enumerate(pairs))
    text = rewritten(text, "expand-mulsi-extended")
    assert "mulsi_extended" not in text
    assert folded(tool, text) == [[signed(a * b), a * b >> 32] for a, b in pairs]


def dot(index, name, a, b):
    return function(
        index,
        "i32",
        f"%a = spirv.Constant {signed(a)} : i32",
        f"%b = spirv.Constant {signed(b)} : i32",
        f"%r = spirv.{name} %a, %b, <PackedVectorFormat4x8Bit> : i32 -> i32",
    )


@pytest.mark.parametrize("name", ["SDot", "UDot"])
def test_polyfilled_dot_product(tool, name):
    pairs = list(itertools.product(WORDS, repeat=2))
    text = "".join(dot(index, name, *pair) for index, pair in enumerate(pairs))
    text = rewritten(text, "polyfill-dot-4x8")
    wanted = [
        [sum(map(int.__mul__, lanes(a, name == "SDot"), lanes(b, name == "SDot")))]
        for a, b in pairs
    ]
    assert folded(tool, text) == wanted


def test_polyfilled_dot_product_runs(tool):
    text = rewritten(dot("", "SDot", 0x80808080, 0x7F7F7F7F), "polyfill-dot-4x8")
    text = re.sub(
        r"spirv.CompositeConstruct (.*) : .* ->", r"vector.from_elements \1 :", text
    )
    passes = [f"--convert-{each}-to-llvm" for each in ("vector", "ub", "spirv")]
    lowered = output_of(tool("mlir-opt-22"), *passes, input=text)
    run = tool("mlir-runner-22"), "-e=f", "--entry-point-result=i32"
    assert int(output_of(*run, input=lowered)) == 4 * -128 * 127


@pytest.mark.parametrize("convert", ["SConvert", "UConvert"])
def test_polyfilled_pack_and_unpack(tool, convert):
    vectors = [
        [0x80, 0x7F, 0xFF, 0],
        [-128, -1, 256, -(2**31)],
        [1, 2**31 - 1, 3, 0x80],
    ]
    text = "".join(
        function(
            index,
            "i32",
            f"%v = spirv.Constant dense<{vector}> : {V}",
            f"%bytes = spirv.{convert} %v : {V} to vector<4xi8>",
            "%r = spirv.Bitcast %bytes : vector<4xi8> to i32",
        )
        for index, vector in enumerate(vectors)
    )
    words = [word for word in WORDS if len(set(lanes(word, False))) > 1]
    text += "".join(
        function(
            f"_{index}",
            V,
            f"%w = spirv.Constant {signed(word)} : i32",
            "%bytes = spirv.Bitcast %w : i32 to vector<4xi8>",
            f"%r = spirv.{convert} %bytes : vector<4xi8> to {V}",
        )
        for index, word in enumerate(words)
    )
    text = rewritten(text, "polyfill-pack-4x8")
    assert "xi8" not in text
    packed = [bytes(lane & 0xFF for lane in vector) for vector in vectors]
    assert folded(tool, text) == [
        *([int.from_bytes(each, "little", signed=True)] for each in packed),
        *(lanes(word, convert == "SConvert") for word in words),
    ]


def graph_of(type, build):
    graph = spirv.Graph.with_inputs("g", type)
    with ir.InsertionPoint(graph.body):
        graph.set_outputs(build(graph.body.arguments[0]))
    graph.verify()
    return graph


def reshape(value, shape):
    return tosa.Reshape(value, spirv.Constant.tensor(shape, ir.i32)).output


def clamp(value, low, high, mode="Propagate"):
    return tosa.Clamp(value, min_val=low, max_val=high, nan_mode=mode).output


def names(graph):
    return [op.name.rpartition(".")[2] for op in graph.body.entry][:-1]


def evaluate(graph, data, np):
    """Follow the pseudocode of the TOSA specification."""
    values = {graph.body.arguments[0]: data}
    for op in graph.body.entry:
        if isinstance(op, tosa.Reshape):
            values[op.output] = values[op.input1].reshape(op.output.type.shape)
        elif isinstance(op, tosa.Transpose):
            values[op.output] = values[op.input1].transpose(op.perms)
        elif isinstance(op, tosa.Clamp):
            ignores = op.nan_mode == "Ignore"
            above, below = (np.fmax, np.fmin) if ignores else (np.maximum, np.minimum)
            values[op.output] = below(above(values[op.input], op.min_val), op.max_val)
    return values[op.operands[0]]


@pytest.mark.parametrize(
    ("build", "left"),
    [
        (lambda x: reshape(x, [2, 3, 4]), []),
        (lambda x: reshape(reshape(x, [24]), [2, 3, 4]), []),
        (lambda x: reshape(reshape(x, [24]), [6, 4]), ["Constant", "Reshape"]),
        (lambda x: tosa.Transpose(x, perms=[0, 1, 2]), []),
        (lambda x: tosa.Transpose(tosa.Transpose(x, perms=[1, 2, 0]), perms=[2, 0, 1]), []),
        (lambda x: tosa.Transpose(tosa.Transpose(x, perms=[1, 2, 0]), perms=[0, 2, 1]), ["Transpose"]),
        (lambda x: clamp(clamp(x, 0, 6), 1, 9, "Ignore"), ["Clamp"]),
        (lambda x: clamp(clamp(x, 2, 6), 1, 9, "Ignore"), ["Clamp", "Clamp"]),
    ],
)  # fmt: skip
def test_what_simplifying_leaves(build, left):
    graph = graph_of(spirv.Tensor([2, 3, 4], ir.f32), build)
    ir.rewrite(graph, "tosa-simplify")
    graph.verify()
    assert names(graph) == left


def test_a_square_transpose_is_no_identity():
    type = spirv.Tensor([3, 3], ir.i8)
    graph = graph_of(type, lambda x: tosa.Transpose(x, perms=[1, 0]))
    assert ir.rewrite(graph, "tosa-simplify") == 0


@pytest.mark.parametrize("element", [ir.f32, ir.f16, ir.i8], ids=str)
def test_simplifying_random_graphs_keeps_their_values(needs_module, element):
    np, draw = needs_module("numpy"), random.Random(1)
    bounds = [-128, -3, 0, 2, 127] if element is ir.i8 else [-np.inf, -2.5, 0, 1.5, 7]
    extremes = [-128, 127, 0] if element is ir.i8 else [np.nan, np.inf, -np.inf]
    data = np.array([*range(-10, 11), *extremes], dtype=float).reshape(2, 3, 4)

    def build(value):
        for kind in sorted(draw.choices("rtcc", k=5), reverse=draw.random() < 0.5):
            if kind == "r":
                value = reshape(
                    value, draw.choice([[24], [2, 3, 4], [4, 3, 2], [6, 4]])
                )
            elif kind == "t":
                rank = value.type.rank
                value = tosa.Transpose(
                    value, perms=draw.sample(range(rank), rank)
                ).output
            else:
                mode = draw.choice(["Propagate", "Ignore"])
                value = clamp(value, *sorted(draw.choices(bounds, k=2)), mode)
        return value

    for _ in range(200):
        graph = graph_of(spirv.Tensor([2, 3, 4], element), build)
        before, text = evaluate(graph, data, np), str(graph)
        ir.rewrite(graph, "tosa-simplify")
        graph.verify()
        assert np.array_equal(evaluate(graph, data, np), before, equal_nan=True), text


def test_a_chain_of_200_000_ops_is_rewritten():
    def build(value):
        sizes = spirv.Constant.tensor([4], ir.i32).result
        first = tosa.Reshape(value, sizes)
        block, output = first.block, first.output
        # Copies skip the builder's checks, which would take most of this test's time.
        for _ in range(200_000):
            output = block.append(first.clone({value: output})).output
        return output

    graph = spirv.Graph.with_inputs("g", spirv.Tensor([2, 2], ir.i8))
    with ir.InsertionPoint(graph.body):
        graph.set_outputs(build(graph.body.arguments[0]))
    assert ir.rewrite(graph, "tosa-simplify") == 200_000
    assert names(graph) == ["Constant", "Reshape"]
