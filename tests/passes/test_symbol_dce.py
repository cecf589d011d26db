"""Erasing the symbols that nothing reaches."""

import pytest
from mlir_opt import mlir_prints
from pass_checks import LONG, after, assert_linear, lines, named, parsed, symbols
from random_programs import program

from opgen import ir
from opgen.passes import symbol_dce

pytestmark = pytest.mark.usefixtures("lab")

# Each source, and the symbols that are left of it. MLIR can read them all.
CASES = [
    ("func.func private @a()\nfunc.func @b() { return }", "b"),
    ("func.func nested @a()", ""),
    ("func.func private @a() { call @a() : () -> ()\nreturn }", ""),
    (
        "func.func private @a() attributes {x = @b}\nfunc.func private @b() attributes {x = @a}",
        "",
    ),
    (
        "func.func private @a()\nfunc.func @b() { %f = constant @a : () -> ()\nreturn }",
        "a b",
    ),
    (
        "func.func private @a()\nfunc.func @b() attributes {x = [{y = @a}]} { return }",
        "a b",
    ),
    ('func.func private @a()\nfunc.func @b() attributes {x = "@a"} { return }', "b"),
    ("module @m { func.func private @a()\nfunc.func @b() { return } }", "m b"),
    ("module @m { func.func nested @a() }", "m"),
    ("module { func.func @a() { return } }\nmodule {}", "a"),
    (
        '"builtin.module"() <{sym_name = "m", sym_visibility = "private"}> ({ func.func @a() { return } }) : () -> ()\nmodule {}',
        "",
    ),
    (
        """module @m { func.func nested @a()\nfunc.func nested @b() }
        func.func @user() attributes {x = @m::@a} { return }""",
        "m a user",
    ),
    (
        """func.func private @a()
        module @m { func.func private @a()\nfunc.func @b() attributes {x = @a} { return } }""",
        "m a b",
    ),
    ("func.func @a() attributes {x = @missing::@too} { return }", "a"),
]


@pytest.mark.parametrize("source, left", CASES)
def test_what_is_left(source, left):
    assert symbols(after(symbol_dce, f"module {{ {source} }}")) == left.split()


def test_mlir_leaves_the_same(tool):
    sources = [f"module {{ {source} }}" for source, _ in CASES]
    sources += [program(seed, is_recursive=True) for seed in range(40)]
    answers = mlir_prints(tool("iree-opt"), sources, "--symbol-dce")
    for source, answer in zip(sources, answers, strict=True):
        assert str(after(symbol_dce, source)).strip() == answer, source


@pytest.mark.parametrize(
    "user",
    [
        "lab.call @a() : () -> ()",
        "lab.any {x = #lab.link<@a>} : () -> ()",
        "lab.any {x = #lab.link<[#lab.link<@a>]>} : () -> ()",
        "lab.any {x = #lab.raw<1, @a>} : () -> ()",
        "lab.any {x = !lab.handle<@a>} : () -> ()",
        'lab.any {x = #other.link<"text", @"a">} : () -> ()',
        '"other.op"() <{x = @a}> : () -> ()',
        '"other.op"() ({ lab.call @a() : () -> () }) : () -> ()',
    ],
)
def test_a_reference_counts_wherever_it_lies(user):
    source = f"lab.global private @a\nlab.global private @b\n{user}"
    assert symbols(after(symbol_dce, source)) == ["a"]


@pytest.mark.parametrize(
    "text", ['#lab.note<"@a">', '#other.note<"@a">', '!lab.handle<"@a">']
)
def test_a_string_is_no_reference(text):
    source = f"lab.global private @a\nlab.any {{x = {text}}} : () -> ()"
    assert symbols(after(symbol_dce, source)) == []


def test_a_table_may_name_its_own_symbol():
    source = "module attributes {lab.entry = @a} { lab.global private @a }"
    assert symbols(after(symbol_dce, source)) == ["a"]


def test_an_inner_table_keeps_what_outer_ops_may_name():
    module = parsed(
        "module { module @m { lab.global nested @a\nlab.global private @b } }"
    )
    symbol_dce(named(module, "builtin.module")[1])
    assert symbols(module) == ["m", "a"]


def test_an_op_that_is_no_table_is_refused():
    (function,) = named(parsed("func.func private @f()"), "func.func")
    with pytest.raises(ir.Error, match="func.func: is not a symbol table"):
        symbol_dce(function)


def two_chains(size):
    link = "lab.global private @{0}{{j}} {{{{next = @{0}{{i}}}}}}"
    chains = [lines(link.format(name), size) for name in ("live", "dead")]
    return "\n".join([*chains, f"lab.global @root {{next = @live{size}}}"])


def test_nothing_recurses():
    left = symbols(after(symbol_dce, two_chains(LONG)))
    assert left == [*(f"live{i + 1}" for i in range(LONG)), "root"]


def test_the_work_is_linear():
    assert_linear(symbol_dce, two_chains)
