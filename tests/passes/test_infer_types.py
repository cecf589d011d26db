"""Inferring types again after those of the inputs have changed."""

import re

import pytest
from pass_checks import (
    LONG,
    after,
    assert_becomes,
    assert_linear,
    assert_stays,
    lines,
    named,
    parsed,
)
from random_programs import tensor_program

from opgen import ir, passes
from opgen.dialects import spirv
from opgen.dialects.spirv import tosa
from opgen.ir.rewriting.casts import refines
from opgen.passes import infer_types

pytestmark = pytest.mark.usefixtures("lab")


def spelt(text):
    """`[2x3]` stands for `tensor<2x3xf32>`."""
    return re.sub(r"\[([\d?*x]+)\]", r"tensor<\1xf32>", text)


def assert_inferred(text, **options):
    """`[*|3x2]` is a type before and after the pass. A second run changes nothing."""
    before, expected = (
        spelt(re.sub(r"\[([\d?*x]+)\|([\d?*x]+)\]", side, text))
        for side in (r"[\1]", r"[\2]")
    )
    assert_becomes(infer_types, before, expected, **options)
    assert_stays(infer_types, expected, **options)


def with_inputs(source, *types):
    module = parsed(spelt(source))
    arguments = named(module, "func.func")[0].body.arguments
    for argument, type in zip(arguments, types, strict=False):
        argument.set_type(ir.parse_type(spelt(type)))
    return module


def assert_follows(source, old, new):
    """Give the first input another type, which all of its type must then take."""
    module = with_inputs(source, new)
    infer_types(module)
    assert str(module) == str(parsed(spelt(source.replace(old, new))))


def test_shapes_reach_the_signature():
    assert_inferred("""
        func.func @f(%a: [2x3]) -> [*|2x2] {
          %0 = lab.flip %a : ([2x3]) -> [*|3x2]
          %1 = lab.product %a, %0 : ([2x3], [*|3x2]) -> [?x?|2x2]
          %2 = lab.cast %1 : ([?x?|2x2]) -> [*|2x2]
          return %2 : [*|2x2]
        }""")


@pytest.mark.parametrize("loosen, result", [(False, "[3x7]"), (True, "[3x7|3x?]")])
def test_a_size_that_no_operand_implies(loosen, result):
    source = f"""
        func.func @f(%a: [?x3]) -> {result} {{
          %0 = lab.flip %a : ([?x3]) -> {result}
          return %0 : {result}
        }}"""
    assert_inferred(source, loosen=loosen)


FLIP = """
    func.func @f(%a: [2x3]) -> [3x2] {
      %0 = lab.strict_flip %a : ([2x3]) -> [3x2]
      return %0 : [3x2]
    }"""


def test_other_sizes_replace_the_old_ones():
    module = with_inputs(FLIP, "[5x4]")
    passes.run(module, "infer-types")
    expected = FLIP.replace("2x3", "5x4").replace("3x2", "4x5")
    assert str(module) == str(parsed(spelt(expected)))


def test_a_scalar_type_passes_through_branches():
    source = """
        func.func @f(%a: i32) -> i32 {
          cf.br ^head(%a : i32)
        ^head(%n: i32):
          %sum = arith.addi %n, %a : i32
          %again = arith.cmpi ult, %sum, %a : i32
          %chosen = arith.select %again, %sum, %n : i32
          cf.cond_br %again, ^head(%chosen : i32), ^end
        ^end:
          return %sum : i32
        }"""
    assert_follows(source, "i32", "i64")


def test_a_conversion_keeps_its_elements_and_takes_the_shape():
    source = """
        func.func @f(%a: tensor<4xi8>) -> tensor<4xf32> {
          %0 = arith.extsi %a : tensor<4xi8> to tensor<4xi32>
          %1 = arith.sitofp %0 : tensor<4xi32> to tensor<4xf32>
          return %1 : tensor<4xf32>
        }"""
    module = with_inputs(source, "tensor<2x9xi8>")
    infer_types(module)
    assert str(module) == str(parsed(source.replace("<4x", "<2x9x")))


def test_a_network_takes_another_image_size():
    def network(side):
        graph = spirv.Graph.with_inputs("net", spirv.Tensor([1, side, side, 3], ir.f32))
        with ir.InsertionPoint(graph.body):
            pool = tosa.MaxPool2D(
                graph.body.arguments[0],
                kernel=(2, 2),
                stride=(2, 2),
                pad=(0, 0, 0, 0),
                nan_mode="Propagate",
            )
            narrow = tosa.Cast(tosa.Add(pool, pool), element_type=ir.f16)
        graph.set_outputs(narrow)
        return graph

    graph, expected = network(8), network(32)
    graph.body.arguments[0].set_type(expected.body.arguments[0].type)
    infer_types(graph)
    assert str(graph) == str(expected)


def test_a_callee_s_result_reaches_its_callers():
    assert_inferred("""
        func.func @f(%a: [2x3]) -> [*|2x3] {
          %0 = call @g(%a) : ([2x3]) -> [*|3x2]
          %1 = lab.flip %0 : ([*|3x2]) -> [*|2x3]
          return %1 : [*|2x3]
        }
        func.func @g(%a: [2x3]) -> [*|3x2] {
          %0 = lab.flip %a : ([2x3]) -> [*|3x2]
          return %0 : [*|3x2]
        }""")


def test_a_function_that_an_op_only_names_is_refined():
    assert_inferred("""
        lab.any {entry = @g} : () -> ()
        func.func @g(%a: [2x3]) -> [*|3x2] {
          %0 = lab.flip %a : ([2x3]) -> [*|3x2]
          return %0 : [*|3x2]
        }""")


def test_a_function_that_an_op_pins_keeps_its_signature():
    source = """
        func.func @g(%a: [2x3]) -> [*] {
          %0 = lab.flip %a : ([2x3]) -> [*]
          return %0 : [*]
        }
        func.func @f(%a: [2x3]) -> [*] {
          %g = constant @g : ([2x3]) -> [*]
          %0 = call_indirect %g(%a) : ([2x3]) -> [*]
          return %0 : [*]
        }"""
    module = after(infer_types, spelt(source))
    assert str(named(module, "lab.flip")[0].result.type) == spelt("[3x2]")


def test_types_pass_through_regions():
    assert_inferred("""
        func.func @f(%a: [2x3]) -> [*|2x3] {
          %0 = lab.flip %a : ([2x3]) -> [*|3x2]
          %1 = lab.loop(%0) : ([*|3x2]) -> [*|3x2] {
          ^entry(%b: [*|3x2]):
            %2 = lab.add %b, %b : [*|3x2]
            lab.yield %2 : [*|3x2]
          }
          %3 = lab.flip %1 : ([*|3x2]) -> [*|2x3]
          return %3 : [*|2x3]
        }""")


def test_a_size_that_grows_in_a_loop_is_dynamic():
    source = """
        func.func @f(%a: [2]) -> [*] {
          %0 = lab.double %a : ([2]) -> [*]
          %1 = lab.loop(%0) : ([*]) -> [*] {
          ^entry(%b: [*]):
            %2 = lab.double %b : ([*]) -> [*]
            lab.yield %2 : [*]
          }
          return %1 : [*]
        }"""
    module = after(infer_types, spelt(source))
    (loop,) = named(module, "lab.loop")
    assert str(loop.body.arguments[0].type) == str(loop.results[0].type) == spelt("[?]")
    assert_stays(infer_types, str(module))


def test_a_yield_to_two_places_gives_them_one_type():
    source = """
        func.func @f(%a: [2x3], %b: [5x3]) -> [*] {
          %0 = lab.flip %a : ([2x3]) -> [*]
          %1 = lab.loop(%0) : ([*]) -> [*] {
          ^entry(%unused: [*]):
            %2 = lab.flip %b : ([5x3]) -> [*]
            lab.yield %2 : [*]
          }
          return %1 : [*]
        }"""
    (loop,) = named(after(infer_types, spelt(source)), "lab.loop")
    assert (
        str(loop.body.arguments[0].type) == str(loop.results[0].type) == spelt("[3x?]")
    )


def test_branches_that_differ_join_in_what_they_share():
    source = """
        func.func @f(%c: i1, %a: [2x3], %b: [5x3]) -> [*] {
          %0 = lab.flip %a : ([2x3]) -> [*]
          %1 = lab.flip %b : ([5x3]) -> [*]
          cf.cond_br %c, ^join(%0 : [*]), ^join(%1 : [*])
        ^join(%r: [*]):
          return %r : [*]
        }"""
    expected = """
        func.func @f(%c: i1, %a: [2x3], %b: [5x3]) -> [3x?] {
          %0 = lab.flip %a : ([2x3]) -> [3x2]
          %1 = lab.flip %b : ([5x3]) -> [3x5]
          %2 = lab.cast %0 : ([3x2]) -> [3x?]
          %3 = lab.cast %1 : ([3x5]) -> [3x?]
          cf.cond_br %c, ^join(%2 : [3x?]), ^join(%3 : [3x?])
        ^join(%r: [3x?]):
          return %r : [3x?]
        }"""
    assert_becomes(infer_types, spelt(source), spelt(expected))
    assert_stays(infer_types, spelt(expected))


@pytest.mark.parametrize(
    "user", ["lab.unsized {} : ([*]) -> ()", "func.call @g({}) : ([*]) -> ()"]
)
def test_a_user_that_needs_the_old_type_gets_a_cast(user):
    frame = "func.func private @g([*])\nfunc.func @f(%a: [2x3]) {{\n{}\n{}\nreturn }}"
    source = frame.format("%0 = lab.flip %a : ([2x3]) -> [*]", user.format("%0"))
    exact = "%0 = lab.flip %a : ([2x3]) -> [3x2]\n%1 = lab.cast %0 : ([3x2]) -> [*]"
    expected = frame.format(exact, user.format("%1"))
    assert_becomes(infer_types, spelt(source), spelt(expected))
    assert_stays(infer_types, spelt(expected))


def test_without_a_cast_types_stay_as_a_user_needs_them():
    assert_inferred("""
        func.func private @use([?])
        func.func @g(%a: [4]) -> [?] {
          %0 = lab.double %a : ([4]) -> [?]
          return %0 : [?]
        }
        func.func @f(%a: [4]) -> [?|8] {
          %0 = call @g(%a) : ([4]) -> [?]
          %free = lab.double %a : ([4]) -> [?|8]
          cf.br ^next(%0 : [?])
        ^next(%1: [?]):
          %2 = arith.negf %1 : [?]
          %3 = arith.addf %1, %1 : [?]
          call @use(%2) : ([?]) -> ()
          return %free : [?|8]
        }""")


def test_valid_ir_is_only_ever_refined():
    for seed in range(200):
        module = parsed(spelt(tensor_program(seed)))
        before = {each: each.type for op in module.walk() for each in op.results}
        infer_types(module)
        module.verify()
        assert all(refines(each.type, type) for each, type in before.items()), seed


def test_an_unknown_op_keeps_its_results():
    assert_inferred("""
        func.func @f(%a: [2x3]) -> [*] {
          %0 = lab.flip %a : ([2x3]) -> [*|3x2]
          %1 = "other.op"(%0) : ([*|3x2]) -> [*]
          return %1 : [*]
        }""")


def test_an_op_that_refuses_is_named_and_nothing_changes():
    source = """func.func @f(%a: [2x3], %b: [2x2]) -> [3x2] {
          %0 = lab.flip %a : ([2x3]) -> [3x2]
          %1 = lab.product %0, %b : ([3x2], [2x2]) -> [3x2]
          return %1 : [3x2]
        }"""
    module = with_inputs(source, "[5x3]")
    before = str(module)
    with pytest.raises(
        ir.Error, match="in.mlir:3:.*lab.product: K is 5 in a but 2 in b"
    ):
        infer_types(module)
    assert str(module) == before


def test_a_generic_function_gets_its_shapes_by_being_inlined():
    source = """
        lab.function private @square(%a: [*]) -> [*] {
          %0 = lab.flip %a : ([*]) -> [*]
          %1 = lab.product %a, %0 : ([*], [*]) -> [*]
          lab.return %1 : [*]
        }
        lab.function @f(%a: [2x3]) -> [*] {
          %0 = lab.call @square(%a) : ([2x3]) -> [*]
          lab.return %0 : [*]
        }"""
    expected = """
        lab.function @f(%a: [2x3]) -> [2x2] {
          %0 = lab.flip %a : ([2x3]) -> [3x2]
          %1 = lab.product %a, %0 : ([2x3], [3x2]) -> [2x2]
          lab.return %1 : [2x2]
        }"""
    assert_becomes(
        passes.run,
        spelt(source),
        spelt(expected),
        pipeline="inline,infer-types,canonicalize",
    )


def around(body, size):
    start = (
        "func.func @f(%a: [2x2], %c: i1) -> [*] {\n%v0 = lab.flip %a : ([2x2]) -> [*]"
    )
    return spelt(f"{start}\n{lines(body, size)}\nreturn %v{size} : [*] }}")


def ops(size):
    return around("%v{j} = lab.flip %v{i} : ([*]) -> [*]", size)


def blocks(size):
    return around("cf.br ^b{j}(%v{i} : [*])\n^b{j}(%v{j}: [*]):", size)


def loops(size):
    return around(
        "cf.br ^b{j}(%v{i} : [*])\n^b{j}(%v{j}: [*]):\ncf.cond_br %c, ^b{j}(%v{j} : [*]), ^e{j}\n^e{j}:",
        size,
    )


def calls(size):
    link = """func.func @f{i}(%a: [2x2], %c: i1) -> [*] {{
        %0 = call @f{j}(%a, %c) : ([2x2], i1) -> [*]
        return %0 : [*] }}"""
    return spelt(lines(link, size)) + ops(1).replace("@f", f"@f{size}")


def wide(size):
    names, types = ", ".join(f"%v{i}" for i in range(size)), ", ".join(["[*]"] * size)
    flips = lines("%v{i} = lab.flip %a : ([2x2]) -> [*]", size)
    return spelt(
        f"func.func @f(%a: [2x2]) -> ({types}) {{ {flips}\nreturn {names} : {types} }}"
    )


def held(size):
    chain = around("%v{j} = arith.negf %v{i} : [*]", size)
    use = f"call @use(%v{size}) : ([*]) -> ()\nreturn"
    return spelt("func.func private @use([*])\n" + chain.replace("return", use))


@pytest.mark.parametrize("make", [ops, blocks, calls])
def test_nothing_recurses(make):
    assert "*" not in str(after(infer_types, make(LONG)))


@pytest.mark.parametrize("make", [ops, blocks, loops, calls, wide, held])
def test_the_work_is_linear(make):
    assert_linear(infer_types, make)
