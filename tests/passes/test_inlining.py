"""Putting the bodies of functions in the place of their calls."""

import pytest
from mlir_opt import mlir_prints
from pass_checks import (
    LONG,
    after,
    assert_becomes,
    assert_linear,
    assert_stays,
    lines,
    named,
    parsed,
    symbols,
)
from random_programs import behaviour, program

from opgen import ir, passes
from opgen.passes import inline

pytestmark = pytest.mark.usefixtures("lab")

CALL = "%r = func.call @g(%x) : (i32) -> i32"
STRAIGHT = "%s = arith.addi %x, %x : i32\nreturn %s : i32"
BRANCHING = """
    %c = arith.trunci %x : i32 to i1
    cf.cond_br %c, ^early, ^late
  ^early:
    return %x : i32
  ^late:
    %s = arith.addi %x, %x : i32
    return %s : i32"""


def callee(body=STRAIGHT, head="private @g", attributes=""):
    return f"func.func {head}(%x: i32) -> i32 {attributes} {{\n{body}\n}}\n"


def caller(body=CALL):
    return callee(f"{body}\nreturn %r : i32", head="@f")


def inside(holder):
    return caller(
        f"%r = {holder}() : () -> i32 {{\n%q{CALL[2:]}\nlab.yield %q : i32\n}}"
    )


def test_a_private_function_goes_with_its_last_call():
    twice = "%q = call @g(%x) : (i32) -> i32\n%r = call @g(%q) : (i32) -> i32"
    expected = "%q = arith.addi %x, %x : i32\n%r = arith.addi %q, %q : i32"
    assert_becomes(inline, callee() + caller(twice), caller(expected))


@pytest.mark.parametrize(
    "rest", [callee(head="@g"), callee() + "lab.any {x = @g} : () -> ()\n"]
)
def test_a_function_that_others_may_need_stays(rest):
    assert_becomes(
        inline, rest + caller(), rest + caller("%r = arith.addi %x, %x : i32")
    )


def test_results_may_be_arguments_in_any_order():
    source = """
        func.func private @swap(%a: i32, %b: i32) -> (i32, i32) { return %b, %a : i32, i32 }
        func.func @f(%a: i32, %b: i32) -> (i32, i32) {
          %0:2 = call @swap(%a, %b) : (i32, i32) -> (i32, i32)
          %1:2 = call @swap(%0#1, %0#0) : (i32, i32) -> (i32, i32)
          return %1#0, %1#1 : i32, i32
        }"""
    expected = (
        "func.func @f(%a: i32, %b: i32) -> (i32, i32) { return %b, %a : i32, i32 }"
    )
    assert_becomes(inline, source, expected)


def test_returns_become_jumps():
    expected = BRANCHING.replace("return %x : i32", "cf.br ^rest(%x : i32)")
    expected = expected.replace("return %s : i32", "cf.br ^rest(%s : i32)")
    assert_becomes(
        inline, callee(BRANCHING) + caller(), caller(expected + "\n^rest(%r: i32):")
    )


@pytest.mark.parametrize(
    "source",
    [
        pytest.param("func.func private @g(i32) -> i32\n" + caller(), id="declared"),
        pytest.param(
            callee(attributes="attributes {no_inline}") + caller(),
            id="the callee objects",
        ),
        pytest.param(
            callee() + caller(CALL.replace(" :", " <no_inline> :")),
            id="the call objects",
        ),
        pytest.param(callee(f"{CALL}\nreturn %r : i32") + caller(), id="recursive"),
        pytest.param(
            callee(f'"other.op"() : () -> ()\n{STRAIGHT}') + caller(),
            id="an unknown op",
        ),
        pytest.param(callee(BRANCHING) + inside("lab.once"), id="one block only"),
        pytest.param(
            callee()
            + caller(
                "%f = constant @g : (i32) -> i32\n%r = call_indirect %f(%x) : (i32) -> i32"
            ),
            id="indirect",
        ),
        pytest.param(
            callee()
            + caller(
                "%r = lab.fenced() : () -> i32 { %q = lab.call @g(%x) : (i32) -> i32\nlab.yield %q : i32 }"
            ),
            id="a dialect that the region refuses",
        ),
        pytest.param(
            "lab.function private @g() { lab.pinned\nlab.return }\n"
            "func.func @f() { lab.call @g() : () -> ()\nreturn }",
            id="an op that needs its parent",
        ),
        pytest.param(
            "lab.function private @g() { cf.br ^end\n^end: lab.return }\n"
            "func.func @f() { lab.call @g() : () -> ()\nreturn }",
            id="no jump op",
        ),
        pytest.param(
            "lab.function private @g() { lab.abort }\n"
            "func.func @f() { lab.call @g() : () -> ()\nreturn }",
            id="never returns",
        ),
        pytest.param(
            "lab.function private @g() { lab.scope() : () -> () { lab.return }\nlab.return }\n"
            "lab.function @f() { lab.call @g() : () -> ()\nlab.return }",
            id="returns from inside a region",
        ),
        pytest.param(
            callee() + caller("%r = lab.call @g(%x, %x) : (i32, i32) -> i32"),
            id="other counts",
        ),
        pytest.param(
            callee()
            + caller("lab.call @g(%x) : (i32) -> f32\n%r = lab.any : () -> i32"),
            id="no cast",
        ),
        pytest.param(caller("%r = lab.call @missing(%x) : (i32) -> i32"), id="missing"),
        pytest.param(
            callee("return %x : i32")
            + "lab.graph() : () -> () { %r = func.call @g(%r) : (i32) -> i32 }",
            id="feeds itself",
        ),
    ],
)
def test_a_call_that_must_stay(source):
    assert_stays(inline, source)


@pytest.mark.parametrize(
    "body, holder", [(STRAIGHT, "lab.once"), (BRANCHING, "lab.scope")]
)
def test_a_call_in_a_region(body, holder):
    (add,) = named(after(inline, callee(body) + inside(holder)), "arith.addi")
    assert add.parent.name == holder


def test_a_recursive_function_takes_in_the_others():
    again = "%q = call @f(%x) : (i32) -> i32\n"
    expected = caller(again + "%r = arith.addi %x, %x : i32")
    assert_becomes(inline, callee() + caller(again + CALL), expected)


def test_a_body_that_stays_still_has_its_calls_inlined():
    outer = callee(
        BRANCHING.replace("arith.addi %x, %x : i32", "call @h(%x) : (i32) -> i32")
    )
    source = callee(head="private @h") + outer + inside("lab.once")
    assert_becomes(inline, source, callee(BRANCHING) + inside("lab.once"))


def test_a_body_with_an_abort_keeps_it():
    module = after(
        inline, callee(BRANCHING.replace("return %x : i32", "lab.abort")) + caller()
    )
    assert symbols(module) == ["f"] and len(named(module, "lab.abort")) == 1


def test_the_dialect_casts_where_types_differ():
    source = """
        lab.function private @g(%a: tensor<*xf32>) -> tensor<*xf32> {
          %0 = lab.flip %a : (tensor<*xf32>) -> tensor<*xf32>
          lab.return %0 : tensor<*xf32>
        }
        lab.function @f(%a: tensor<2x3xf32>) -> tensor<?x?xf32> {
          %0 = lab.call @g(%a) : (tensor<2x3xf32>) -> tensor<?x?xf32>
          lab.return %0 : tensor<?x?xf32>
        }"""
    expected = """
        lab.function @f(%a: tensor<2x3xf32>) -> tensor<?x?xf32> {
          %0 = lab.cast %a : (tensor<2x3xf32>) -> tensor<*xf32>
          %1 = lab.flip %0 : (tensor<*xf32>) -> tensor<*xf32>
          %2 = lab.cast %1 : (tensor<*xf32>) -> tensor<?x?xf32>
          lab.return %2 : tensor<?x?xf32>
        }"""
    assert_becomes(inline, source, expected)


@pytest.mark.parametrize("use, calls", [("", 0), ("lab.any {x = @data} : () -> ()", 1)])
def test_a_body_leaves_its_table_unless_a_name_would_change(use, calls):
    source = f"""
        lab.global @data
        module @m {{
          lab.global @data
          lab.function @g() {{ {use}\nlab.return }}
        }}
        lab.function @f() {{ lab.call @m::@g() : () -> ()\nlab.return }}"""
    assert len(named(after(inline, source), "lab.call")) == calls


def test_an_inlined_op_knows_its_call():
    body = STRAIGHT.replace("i32\n", 'i32 loc("sum")\n')
    module = after(inline, callee(body) + caller(CALL + ' loc("call")'))
    assert (
        str(named(module, "arith.addi")[0].location) == 'loc(callsite("sum" at "call"))'
    )


def chain(
    size, body="%q = arith.addi %x, %x : i32\n%r = call @g{i}(%q) : (i32) -> i32"
):
    link = (
        "func.func private @g{j}(%x: i32) -> i32 {{\n" + body + "\nreturn %r : i32 }}"
    )
    first, last = callee(head="private @g0"), caller(CALL.replace("@g", f"@g{size}"))
    return f"{first}{lines(link, size)}\n{last}"


def branching_chain(size):
    return chain(size, "cf.br ^next\n^next:\n%r = call @g{i}(%x) : (i32) -> i32")


def doubling(size):
    return chain(
        size, "%q = call @g{i}(%x) : (i32) -> i32\n%r = call @g{i}(%q) : (i32) -> i32"
    )


def many_calls(size, body=STRAIGHT):
    calls = lines("%v{j} = call @g(%v{i}) : (i32) -> i32", size)
    return callee(body) + caller(
        f"%v0{CALL[2:]}\n{calls}\n%r = lab.any %v{size} : (i32) -> i32"
    )


def many_branching_calls(size):
    return many_calls(size, BRANCHING)


def many_empty_calls(size):
    return many_calls(size, "return %x : i32")


def many_callers(size):
    one = "func.func @f{i}(%x: i32) -> i32 {{\n" + CALL + "\nreturn %r : i32 }}"
    return callee() + lines(one, size)


def ring(size):
    return chain(size).replace(
        STRAIGHT, CALL.replace("@g", f"@g{size}") + "\nreturn %r : i32"
    )


@pytest.mark.parametrize("make", [chain, branching_chain, many_empty_calls])
def test_nothing_recurses(make):
    module = after(inline, make(LONG))
    assert symbols(module) == ["f"] and not named(module, "func.call")
    assert str(parsed(ir.to_text(module, debug_info=True))) == str(module)


def test_a_long_cycle_stays():
    assert_stays(inline, ring(LONG))


@pytest.mark.parametrize(
    "make",
    [
        chain,
        branching_chain,
        many_calls,
        many_branching_calls,
        many_empty_calls,
        many_callers,
        ring,
    ],
)
def test_the_work_is_linear(make):
    assert_linear(inline, make)


def test_regions_nest_no_deeper_than_text_can():
    body = "%r = lab.scope() : () -> i32 {{ %q = func.call @g{i}(%x) : (i32) -> i32\nlab.yield %q : i32 }}"
    module = after(inline, chain(200, body))
    assert len(named(module, "lab.scope")) == 200
    assert 0 < len(named(module, "func.call")) < 5


def test_growth_past_the_limit_changes_nothing():
    module = parsed(doubling(60) + callee(head="private @unused"))
    before = str(module)
    with pytest.raises(ir.Error, match="more than 1000000 ops.*raise max-growth"):
        inline(module)
    assert str(module) == before


def test_the_limit_is_an_option():
    with pytest.raises(ir.Error, match="more than 10 ops"):
        passes.run(parsed(doubling(6)), "inline{max-growth=10}")
    assert len(named(after(inline, doubling(6), max_growth=100), "arith.addi")) == 64
    assert symbols(after(inline, chain(6), max_growth=0)) == ["f"]
    with pytest.raises(ir.Error, match="a count of ops, not -1"):
        inline(parsed(""), max_growth=-1)


def test_an_op_that_is_no_table_is_refused():
    with pytest.raises(ir.Error, match="is not a symbol table"):
        inline(named(parsed(callee()), "func.func")[0])


@pytest.mark.parametrize("pipeline", ["inline", "inline,canonicalize,cse,symbol-dce"])
def test_random_programs_behave_as_before(pipeline):
    for source in map(program, range(60)):
        module = after(passes.run, source, pipeline=pipeline)
        assert {op.callee for op in named(module, "func.call")} <= {"emit"}, source
        assert behaviour(module) == behaviour(parsed(source)), source


def test_random_recursive_programs_need_only_one_run():
    for seed in range(60):
        assert_stays(inline, str(after(inline, program(seed, is_recursive=True))))


def test_random_programs_get_the_ops_that_mlir_gives_them(tool):
    def outline(module):
        names = (op.name for op in module.walk() if op.name != "cf.br")
        return symbols(module), sorted(names)

    sources = [program(seed) for seed in range(40)]
    # The two inliners differ in the jumps and the unused functions that they leave.
    flags = "--inline=default-pipeline=", "--symbol-dce"
    answers = mlir_prints(tool("iree-opt"), sources, *flags)
    for source, answer in zip(sources, answers, strict=True):
        assert outline(
            after(passes.run, source, pipeline="inline,symbol-dce")
        ) == outline(parsed(answer)), source


IN_LOOP = "scf.for %k = %n to %n step %n {{\n{}\n}}"


@pytest.mark.parametrize(
    "bound, place, argument, is_inlined",
    [
        ("%size", IN_LOOP, "%k", False),
        ("%size", IN_LOOP, "%n", True),
        ("%loaded", IN_LOOP, "%n", False),
        ("%doubled", IN_LOOP, "%k", False),
        ("%loaded", "{}", "%n", True),
        ("4", IN_LOOP, "%k", True),
    ],
)
def test_affine_symbols_stay_valid(bound, place, argument, is_inlined):
    call = f"func.call @g(%m, {argument}) : (memref<?xindex>, index) -> ()"
    text = f"""
    func.func private @g(%m: memref<?xindex>, %size: index) {{
      %loaded = memref.load %m[%size] : memref<?xindex>
      %doubled = arith.addi %size, %size : index
      affine.for %i = 0 to {bound} {{
        affine.store %i, %m[%i] : memref<?xindex>
      }}
      return
    }}
    func.func @f(%m: memref<?xindex>, %n: index) {{
      {place.format(call)}
      return
    }}"""
    module = after(inline, text)
    module.verify()
    assert bool(named(module, "func.call")) != is_inlined
