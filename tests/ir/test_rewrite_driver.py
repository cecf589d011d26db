"""The rule language and the driver, on a small dialect."""

import itertools
import re
import subprocess
import sys
from pathlib import Path

import pytest

from opgen import ir
from opgen.ir.core import dialects

OPS = """
    opgen: 1
    dialect: toy
    enums:
      Mode: {cases: [up, down], mnemonic: mode}
      Hints: {cases: {none: 0, hot: 1, cold: 2}, flags: true, mnemonic: hints}
    bases:
      Unary: {traits: [pure], operands: {x: T}, results: {y: T}}
    ops:
      a: {extends: Unary}
      b: {extends: Unary}
      c: {extends: Unary}
      noisy: {operands: {x: T}, results: {y: T}}
      add: {traits: [pure], operands: {x: T, z: T}, results: {y: T}}
      split: {traits: [pure], operands: {x: T}, results: {left: T, right: T}}
      cast: {traits: [pure], operands: {x: AnyType}, results: {y: AnyType}}
      sink: {operands: {values: "Variadic[AnyType]"}}
      maybe:
        traits: [pure]
        operands: {x: T, extra: "Optional[T]"}
        results: {y: T}
      tagged:
        extends: Unary
        attributes:
          size: Optional[I64]
          mode: Optional[Mode]
          hints: Hints = none
      scope: {traits: [pure, no_terminator], regions: {body: {}}, results: {y: i32}}
"""
HOOKS = """
    from opgen import ir
    from opgen.dialects import arith

    def doubled(x):
        if x.type is not ir.i32:
            raise ir.NoAnswer("only for i32")
        return arith.AddI(x, x).result

    def is_shared(x):
        return len(x.users) > 1
"""
RULES = """
    opgen: 1
    dialect: toy
    functions:
      doubled: {arguments: {x: value}, returns: value}
      is_shared: {arguments: {x: value}, returns: bool}
    fragments:
      both_ways:
        arguments: {x: value}
        where: x != f32
        result: "[a(x), b(x)]"
    rewrites:
      drop-a: {rules: {drop: {match: a(x), replace: x}}}
      drop-noisy: {rules: {drop: {match: noisy(x), replace: x}}}
      a-to-b: {rules: {forth: {match: a(x), replace: b(x)}}}
      b-to-a: {rules: {back: {match: b(x), replace: a(x)}}}
      b-to-c: {rules: {on: {match: b(x), replace: c(x)}}}
      growth: {rules: {twice: {match: a(x), replace: a(a(x))}}}
      keen: {rules: {first: {match: a(x), replace: c(x), benefit: 5}}}
      pairs: {rules: {pair: {match: a(a(x)), replace: c(x)}}}
      sink-a: {rules: {swap: {match: b(a(x)), replace: a(b(x))}}}
      lift-a: {rules: {swap: {match: a(b(x)), replace: b(a(x))}}}
      first-only: {rules: {first: {match: "add(x, _)", replace: x}}}
      same: {rules: {twin: {match: "add(x, x)", replace: c(x)}}}
      halves: {rules: {parts: {match: split(x), replace: both_ways(x)}}}
      right: {rules: {pick: {match: a(split(x).right), replace: split(b(x)).left}}}
      wrong: {rules: {retype: {match: cast(x), replace: x}}}
      invalid: {rules: {mix: {match: cast(x), replace: "add(b(x), cast[f16](x))"}}}
      hooked: {rules: {twice: {match: a(x), replace: doubled(b(x))}}}
      unshared:
        rules:
          fuse: {match: "a(inner := b(x))", where: not is_shared(inner), replace: c(x)}
      backlog:
        rules:
          last: {match: "add(x, _)", where: not is_shared(x), replace: x}
      lists:
        rules:
          two: {match: "sink([a(x), y])", replace: "sink([y, x, y])"}
          empty: {match: "sink([])", replace: []}
      optional:
        rules:
          absent: {match: maybe(x), replace: a(x)}
          forward: {match: "maybe(b(x), rest)", replace: "maybe(x, rest)"}
      attributes:
        rules:
          copy:
            match: tagged(a(x), size=size, mode=mode, hints=hints)
            replace: tagged(x, size=size, mode=mode, hints=hints)
          test:
            match: tagged(b(x), size=size, mode="up", hints=hints)
            where: [size > 2, '"hot" in hints']
            replace: tagged(x, size=size + 1, hints=["cold"])
      sizes:
        rules:
          square: {match: "a(x[tensor[_, n, n]])", replace: b(x)}
          long: {match: "a(x[tensor[_, n]])", where: n > 4, replace: "tagged(x, size=n)"}
          any: {match: "c(x[tensor[_, *S]])", replace: "tagged(x, size=product(S))"}
      scopes: {rules: {flat: {match: scope(), replace: "arith.constant[i32](value=7)"}}}
      twice-by-shift:
        rules:
          integer:
            match: arith.muli(x[T], two)
            where: constant(two) == [2]
            replace: arith.shli(x, arith.constant[T](value=1))
          float:
            match: arith.addf(x[T], x, fastmath=flags)
            replace: arith.mulf(x, arith.constant[T](value=2.0), fastmath=flags)
"""


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    from textwrap import dedent

    from opgen.cli import main

    directory = tmp_path_factory.mktemp("rules") / "rule_toy"
    directory.mkdir()
    for name, text in {"ops.yaml": OPS, "rules.yaml": RULES, "hooks.py": HOOKS}.items():
        (directory / name).write_text(dedent(text))
    assert main(["generate", str(directory), "-o", str(directory.parent / "out")]) == 0
    return directory.parent / "out" / "rule_toy"


@pytest.fixture(autouse=True)
def toy(package, monkeypatch):
    monkeypatch.setattr(dialects, "_registered", dict(dialects._registered))
    return sys.modules[ir.load_dialect(package).package]


def program(*lines, type="i32"):
    """Each line is `result = op operands {attributes}`; `x` and `z` are given."""
    body = []
    for line in lines:
        line, brace, attributes = line.partition("{")
        results, _, rest = line.rpartition("=")
        results, (name, *operands) = results.split(), rest.split()
        head = ", ".join(f"%{result}" for result in results) + " = " * bool(results)
        types = [", ".join([type] * len(each)) for each in (operands, results)]
        given = ", ".join(f"%{operand}" for operand in operands)
        body.append(
            f'{head}"toy.{name}"({given}) {brace}{attributes} : ({types[0]}) -> ({types[1]})'
        )
    lines = "\n".join(body)
    return f"func.func @f(%x: {type}, %z: {type}) {{\n{lines}\nreturn\n}}"


def after(text, *sets):
    module = ir.parse(text, "m.mlir")
    ir.rewrite(module, *sets)
    module.verify()
    return str(module)


@pytest.mark.parametrize(
    ("sets", "before", "wanted"),
    [
        ("a-to-b b-to-c", "1 = a x; sink 1", "1 = c x; sink 1"),
        ("a-to-b keen", "1 = a x; sink 1", "1 = c x; sink 1"),
        ("drop-a a-to-b", "1 = a x; sink 1", "sink x"),
        ("a-to-b drop-a", "1 = a x; sink 1", "1 = b x; sink 1"),
        ("pairs", "1 = a x; 2 = a 1; sink 2", "2 = c x; sink 2"),
        ("pairs", "1 = a x; 2 = a 1; sink 2 1", "1 = a x; 2 = c x; sink 2 1"),
        ("drop-noisy", "1 = noisy x; sink 1", "sink x"),
        ("first-only", "1 = b z; 2 = c 1; 3 = add x 2; sink 3", "sink x"),
        ("first-only", "1 = noisy z; 2 = c 1; 3 = add x 2; sink 3", "1 = noisy z; sink x"),
        ("first-only", "1 = b z; 2 = add x z; sink 2", "1 = b z; sink x"),
        ("same", "1 = add x x; 2 = add x z; sink 1 2", "1 = c x; 2 = add x z; sink 1 2"),
        ("halves", "1 2 = split x; sink 2 1", "1 = a x; 2 = b x; sink 2 1"),
        ("halves", "1 2 = split x; sink 2", "2 = b x; sink 2"),
        ("right", "1 2 = split x; 3 = a 1; sink 3", "1 2 = split x; 3 = a 1; sink 3"),
        ("right", "1 2 = split x; 3 = a 2; sink 3", "1 = b x; 2 3 = split 1; sink 2"),
        ("unshared", "1 = b x; 2 = a 1; sink 2", "2 = c x; sink 2"),
        ("unshared", "1 = b x; 2 = a 1; sink 2 1", "1 = b x; 2 = a 1; sink 2 1"),
        ("unshared first-only", "1 = b x; 2 = a 1; 3 = add 2 1; sink 3", "2 = c x; sink 2"),
        ("lists", "1 = a x; sink 1 z; sink", "sink z x z"),
        ("optional", "1 = maybe x; 2 = maybe x z; sink 1 2", "1 = a x; 2 = maybe x z; sink 1 2"),
        ("optional", "1 = b x; 2 = maybe 1 z; 3 = maybe 1; sink 2 3", "2 = maybe x z; 3 = a x; sink 2 3"),
        ("attributes", "1 = a x; 2 = tagged 1; sink 2", "2 = tagged x; sink 2"),
        ("attributes", "1 = a x; 2 = tagged 1 {size = 0, mode = #toy.mode<down>}; sink 2",
         "2 = tagged x {size = 0, mode = #toy.mode<down>}; sink 2"),
        ("attributes", "1 = b x; 2 = tagged 1 {size = 3, mode = #toy.mode<up>, hints = #toy.hints<hot>}; sink 2",
         "2 = tagged x {size = 4, hints = #toy.hints<cold>}; sink 2"),
        ("attributes", "1 = b x; 2 = tagged 1 {mode = #toy.mode<up>, hints = #toy.hints<hot>}; sink 2",
         "1 = b x; 2 = tagged 1 {mode = #toy.mode<up>, hints = #toy.hints<hot>}; sink 2"),
    ],
)  # fmt: skip
def test_rewrites(sets, before, wanted):
    found = after(program(*before.split(";")), *sets.split())
    assert found == after(program(*wanted.split(";")))


@pytest.mark.parametrize(
    ("op", "type", "wanted"),
    [
        ("a", "tensor<3x3xf32>", "b x"),
        ("a", "tensor<3x2xf32>", "a x"),
        ("a", "tensor<?x?xf32>", "a x"),
        ("a", "tensor<*xf32>", "a x"),
        ("a", "tensor<5xf32>", "tagged x {size = 5}"),
        ("a", "tensor<4xf32>", "a x"),
        ("a", "tensor<?xf32>", "a x"),
        ("c", "tensor<2x3xf32>", "tagged x {size = 6}"),
        ("c", "tensor<2x?xf32>", "c x"),
    ],
)
def test_a_rule_never_guesses_a_dynamic_size(op, type, wanted):
    found = after(program(f"1 = {op} x", "sink 1", type=type), "sizes")
    assert found == after(program(f"1 = {wanted}", "sink 1", type=type))


def test_a_hook_builds_what_a_rule_cannot():
    assert "arith.addi %0, %0" in after(program("1 = a x", "sink 1"), "hooked")


@pytest.mark.parametrize(
    ("op", "rules"), [("1 = a x", "hooked"), ("1 2 = split x", "halves")]
)
def test_a_rule_that_gives_up_leaves_nothing_behind(op, rules):
    text = program(op, "sink 1", type="f32")
    assert after(text, rules) == after(text)


def test_new_ops_keep_the_location():
    module = ir.parse(program("1 = b x", "2 3 = split 1", "sink 2 3"), "m.mlir")
    assert ir.rewrite(module, "halves") == 1
    found = [(op.name, op.location.line) for op in module.walk()][2:5]
    assert found == [("toy.b", 2), ("toy.a", 3), ("toy.b", 3)]


def test_a_replaced_region_lets_go_of_what_it_used():
    text = """func.func @f(%x: i32) -> i32 {
      %0 = "toy.b"(%x) : (i32) -> i32
      %1 = "toy.scope"() ({ %2 = "toy.c"(%0) : (i32) -> i32 }) : () -> i32
      return %1 : i32
    }"""
    assert "toy" not in after(text, "scopes", "sizes")


def test_ops_outside_the_given_one_stay():
    module = ir.parse("""func.func @f(%x: i32) {
      %0 = "toy.a"(%x) : (i32) -> i32
      %1 = "toy.scope"() ({
        %2 = "toy.a"(%0) : (i32) -> i32
        "toy.sink"(%2) : (i32) -> ()
      }) : () -> i32
      return
    }""")
    scope = next(op for op in module.walk() if op.name == "toy.scope")
    assert ir.rewrite(scope, "pairs") == 1
    names = [op.name for op in module.walk()][2:5]
    assert names == ["toy.a", "toy.scope", "toy.c"]


def test_an_op_that_feeds_itself_is_left_alone():
    text = '%0 = "toy.a"(%0) : (i32) -> i32'
    assert after(text, "drop-a") == after(text)


@pytest.mark.parametrize(
    ("sets", "named"),
    [
        ("a-to-b b-to-a", "a-to-b/forth, b-to-a/back"),
        ("growth drop-noisy", "growth/twice"),
        ("sink-a lift-a", "lift-a/swap, sink-a/swap"),
    ],
)
def test_rules_that_never_settle_are_named(sets, named):
    module = ir.parse(program("0 = noisy x", "1 = a 0", "2 = b 1", "sink 2"), "m.mlir")
    with pytest.raises(
        ir.Error, match=f"never settle.* still apply: {named}$"
    ) as caught:
        ir.rewrite(module, *sets.split())
    assert caught.value.location.line in (3, 4)
    module.verify()


def test_a_rule_may_carry_an_op_through_a_long_graph():
    lines = ["0 = b x", *(f"{i + 1} = b {i}" for i in range(1500)), "r = a 1500"]
    module = ir.parse(program(*lines, "sink r"))
    assert ir.rewrite(module, "lift-a") == 1501


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("wrong", "the rule wrong/retype failed: it gives (i32) in place of (f32)"),
        ("invalid", "the rule invalid/mix failed: toy.add: T is i32 in x but f16 in z"),
    ],
)
def test_a_faulty_rule_is_named_and_changes_nothing(rules, message):
    text = 'func.func @f(%x: i32) {\n%0 = "toy.cast"(%x) : (i32) -> f32\nreturn\n}'
    module = ir.parse(text, "m.mlir")
    with pytest.raises(ir.Error) as caught:
        ir.rewrite(module, rules)
    assert str(caught.value).startswith("m.mlir:2:")
    assert caught.value.message == f"toy.cast: {message}"
    assert str(module) == after(text)


def chain(size):
    return program(
        "0 = a x", *(f"{i + 1} = a {i}" for i in range(size)), f"sink {size}"
    )


def comb(size):
    sink = "sink " + " ".join(map(str, range(size)))
    return program("0 = a x", *(f"{i + 1} = a {i}" for i in range(size)), sink)


def backwards(size):
    """The body of a module is a graph, so its ops may come in any order."""
    uses = (f'%{i + 1} = "toy.a"(%{i}) : (i32) -> i32' for i in reversed(range(size)))
    sinks = (f'"toy.sink"(%{i}) : (i32) -> ()' for i in range(size + 1))
    return "\n".join([*sinks, *uses, "%0 = arith.constant 0 : i32"])


def dominoes(size):
    """Each add can go only once the one after it has gone."""
    values = (f"v{i} = noisy x" for i in range(size + 1))
    adds = (f"s{i} = add v{i + 1} v{i}" for i in range(size))
    return program(*values, *adds)


@pytest.mark.parametrize(
    ("shape", "sets"),
    [
        *itertools.product([chain, comb, backwards], ["drop-a", "a-to-b b-to-c"]),
        (dominoes, "backlog"),
    ],
)
def test_the_work_is_linear(shape, sets):
    def calls(size):
        module, events = ir.parse(shape(size)), []
        sys.setprofile(lambda *_: events.append(None))
        try:
            ir.rewrite(module, *sets.split())
        finally:
            sys.setprofile(None)
        module.verify()
        assert not {"toy.a", "toy.b", "toy.add"} & {op.name for op in module.walk()}
        return len(events)

    calls(1)
    assert calls(800) < 4.4 * calls(200)


def test_many_operands_are_replaced_like_few():
    lines = ["1 = c z", "2 = a x", "3 = add 2 1", "4 = a 3"]
    found = after(
        program(*lines, "sink" + " 3 4" * 20), "first-only", "a-to-b", "b-to-c"
    )
    assert found == after(program("2 = c x", "4 = c 2", "sink" + " 2 4" * 20))


def test_set_names(toy, make_dialect):
    module = ir.parse(program("1 = a x", "sink 1"))
    with pytest.raises(
        ir.Error, match="unknown rule set 'drop_a'; did you mean 'drop-a'"
    ):
        ir.rewrite(module, "drop_a")
    rule = "{r: {match: 'arith.addi(x, _)', replace: x}}"
    make_dialect(
        f"opgen: 1\ndialect: rival\nrewrites: {{drop-a: {{rules: {rule}}}}}", "rival"
    )
    with pytest.raises(ir.Error, match="write 'rival.drop-a' or 'toy.drop-a'"):
        ir.rewrite(module, "drop-a")
    assert ir.rewrite(module, "toy.drop-a") == 1


ARITH = """func.func @f(%x: i32, %y: f32) -> (i32, i32, f32) {
  %two = arith.constant 2 : i32
  %0 = arith.muli %x, %two : i32
  %1 = arith.muli %x, %x : i32
  %2 = arith.addf %y, %y fastmath<nnan> : f32
  return %0, %1, %2 : i32, i32, f32
}"""


def test_own_rules_rewrite_bundled_ops_from_the_command_line(opgen, package):
    done = opgen("opt", "--load", package, "--rewrite", "twice-by-shift", input=ARITH)
    assert [line.strip() for line in done.stdout.splitlines()[2:7]] == [
        "%c1_i32 = arith.constant 1 : i32",
        "%0 = arith.shli %arg0, %c1_i32 : i32",
        "%1 = arith.muli %arg0, %arg0 : i32",
        "%cst = arith.constant 2.000000e+00 : f32",
        "%2 = arith.mulf %arg1, %cst fastmath<nnan> : f32",
    ]
    assert "arith.addf" in opgen("opt", "--load", package, input=ARITH).stdout


def test_an_unknown_set_on_the_command_line(opgen):
    done = opgen("opt", "--rewrite", "tosa-simplfy")
    assert done.returncode == 1
    assert "did you mean 'tosa-simplify'?" in done.stderr


def test_parsing_loads_neither_the_driver_nor_the_rules():
    code = f"import sys; from opgen import ir; ir.parse({ARITH!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "opgen.dialects.arith.integers" in loaded
    assert not {"opgen.ir.rewriting.driver", "opgen.dialects.arith.expansions"} & {
        *loaded
    }


def test_rules_share_files_with_ops_and_reach_other_dialects(make_dialect):
    first = """
        opgen: 1
        dialect: ring
        sets: {Word: [i32]}
        ops:
          one: {traits: [pure], operands: {x: Word}, results: {y: i32}}
        rewrites:
          ring:
            rules:
              on: {match: one(x), replace: two(spirv.add_lanes(spirv.unpack_signed(x)))}
    """
    second = """
        opgen: 1
        dialect: ring
        ops:
          two: {traits: [pure], operands: {x: Word}, results: {y: i32}}
        rewrites:
          flat: {rules: {r: {match: "spirv.Tosa.Abs(x)", replace: "spirv.Tosa.Abs(x)"}}}
    """
    make_dialect({"first.yaml": first, "second.yaml": second}, "ring")
    text = program("1 = one x", "sink 1").replace("toy.one", "ring.one")
    found = after(text, "ring", "flat")
    assert "ring.two" in found and "spirv.ShiftRightArithmetic" in found


def test_the_rule_in_the_manual(make_dialect):
    page = (Path(__file__).parents[2] / "docs/rewrites.md").read_text()
    make_dialect(re.search(r"```yaml\n(.*?)```", page, re.S)[1], "tuning")
    found = after(ARITH, "strength-reduce")
    assert (found.count("arith.shli"), found.count("arith.muli")) == (1, 1)


def test_the_generated_rules_pass_a_type_checker(package, needs_module):
    needs_module("mypy")
    command = [sys.executable, "-m", "mypy", "--cache-dir", package.parent / ".mypy"]
    root = Path(__file__).parents[2]
    done = subprocess.run([*command, package], cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_names_that_python_or_the_generated_code_also_use(make_dialect):
    spec = r'''
        opgen: 1
        dialect: clash
        ops:
          if: {operands: {in: T}, attributes: {class: I64}, results: {name: T}}
          return: {operands: {x: T}, results: {y: T}}
        tables:
          list:
            summary: 'Quotes """ and a backslash \'
            keys: {type: type, ods: int, self: ['a"b', c]}
            columns: {_x: int, lambda: int, int: int}
            default: {_x: ods, lambda: width(type), int: 0}
        fragments:
          op: {arguments: {ir: value, tuple: int}, result: "return_(ir) if tuple > 0 else ir"}
        rewrites:
          ir:
            rules:
              class:
                match: if_(op[If], class_=max)
                let: {rules: "list(If, max, 'a\"b')._x"}
                replace: op(op, min(rules, max))
    '''
    clash = make_dialect({"rules.yaml": spec}, "clash")
    assert clash.list_(ir.i8, 3, "c") == (3, 8, 0)
    text = program("1 = if x {class = 1}", "sink 1").replace("toy.if", "clash.if")
    assert "clash.return" in after(text, "ir")
