"""The TableGen of a dialect, its hook stubs, and what ODS cannot express."""

from pathlib import Path

import pytest

from opgen import spec

HEAD = "opgen: 1\ndialect: toy\n"
TOY = HEAD + """
enums:
  Mode: {mnemonic: mode, cases: {fast: 1, exact: 2}}
  Access: {mnemonic: access, flags: true, cases: {none: 0, read: 1, write: 2, all: 3}}
types:
  Clip:
    mnemonic: clip
    summary: A "run" of samples, in }] and $_self.
    parameters: {length: Int, name: Str}
ops:
  add:
    summary: Adds two numbers.
    description: It never overflows.
    traits: [pure, commutative]
    attributes: {mode: Mode = fast, size: I32 = 7, note: "Optional[Str]", access: Access}
    operands: {lhs: T & AnyFloat, rhs: T}
    results: {result: T}
    format: >-
      $lhs `,` $rhs (`as` $note^)? attr-dict `:` type($result)
  loop:
    operands: {inits: "Variadic[AnyType]", limit: "Optional[index]"}
    regions: {body: {blocks: one}}
  jump:
    traits: [terminator]
    parent: loop
    successors: {first: {}, rest: {variadic: true}}
"""


def declared(directory):
    (dialect,) = spec.load([directory])
    entries = {
        entry.name: (
            entry.summary.rstrip("."),
            entry.description.strip(),
            entry.format and entry.format.text,
            set(getattr(entry, "traits", ())) - {"attr_sized_operands"},
            getattr(entry, "parents", ()),
            [(each.name, each.arity) for each in entry.members],
            [(each.kind.text, each.default) for each in entry.attributes],
        )
        for entry in dialect.ops
    }
    types = {
        each.name: (each.summary.rstrip("."), [p.text for p in each.parameters])
        for each in dialect.definitions
    }
    return entries, types, {e.attribute: (e.cases, e.is_flags) for e in dialect.enums}


def generate(opgen, *more):
    return opgen("generate", "toy", "-o", "out", "--backend", "ods", *more)


def test_importing_the_export_gives_back_the_declarations(opgen, write, tool, tmp_path):
    include = Path(tool("mlir-opt-22")).resolve().parents[1] / "include"
    write("toy/ops.yaml", TOY)
    assert generate(opgen).returncode == 0
    done = opgen(
        "import-td", "out/toy/ToyOps.td", "-I", "out/toy", "-I", include, "-o", "back"
    )
    assert done.returncode == 0, done.stderr
    assert declared(tmp_path / "back") == declared(tmp_path / "toy")


def test_stubs_are_only_ever_added(opgen, write):
    write("toy/ops.yaml", HEAD + "ops: {a: {verify: check_a}, b: {verify: check_b}}")
    own = "// checkB() is to come.\nLogicalResult checkA(Operation *) { return ok; }\n"
    hooks = write("toy/hooks.cpp", own)
    assert generate(opgen, "--check").returncode == 1
    assert generate(opgen).returncode == 0
    text = hooks.read_text()
    assert text.startswith(own) and text.count("checkA") == 1
    assert "the hook 'check_b' is not filled in" in text
    assert generate(opgen, "--check").returncode == 0


def test_the_cpp_key_names_classes(opgen, write, tmp_path):
    write(
        "toy/ops.yaml",
        HEAD + "cpp: {namespace: 'acme::toy'}\n"
        "ops: {a: {attributes: {f: arith.FastMath}, "
        "cpp: {name: FirstOp, declarations: int own();}}}",
    )
    assert generate(opgen).returncode == 0
    records = (tmp_path / "out/toy/ToyOps.td").read_text()
    assert "def Toy_FirstOp" in records and "int own();" in records
    assert "::mlir::arith::FastMathFlagsAttr" in records
    assert '"::acme::toy"' in (tmp_path / "out/toy/ToyDialect.td").read_text()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("ops: {a: {attributes: {long: I32}}}", "cannot call an attribute 'long'"),
        ("enums: {E: {cases: {a: 1, b: 1}}}", "'a' and 'b' are both 1"),
        ("ops: {a: {regions: {r: {terminator: cf.br}}}}", "of the same dialect"),
        ("ops: {a: {attributes: {m: spirv.NanMode}}}", "nothing like 'spirv.NanMode'"),
        (
            "ops: {a: {regions: {r: {}}, "
            "format: 'counters($r) `in` (`do` $r^)? `end` attr-dict'}}",
            "$r cannot be optional",
        ),
        ("ops: {a: {}, b: {cpp: {name: AOp}}}", "class AOp is already"),
        (
            "ops: {a: {operands: {x: i1}, implements: {I: {get_x: '1'}}}}\n"
            "interfaces: {I: {methods: {get_x: {returns: int}}}}",
            "'x' and 'get_x' are both getX",
        ),
    ],
)
def test_what_ods_cannot_express_is_located(opgen, write, body, message):
    write("toy/ops.yaml", HEAD + body)
    done = generate(opgen)
    assert done.returncode == 1
    assert "ops.yaml:3:" in done.stderr and message in done.stderr


SIZED = "\ninterfaces: {I: {for: types, methods: {n: {returns: int}}}}"
IMPLIED = (
    "ops: {a: {regions: {r: {arguments: [i8], implied: 'lambda x: end(x)'}}, "
    "format: %s}, end: {traits: [terminator], operands: {x: i8}}}"
)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("attach: {AnyFloat: {I: {n: '1'}}}" + SIZED, "attaching 'I' to 'AnyFloat'"),
        ("ops: {a: {traits: [reads_plain_form]}}", "refuses that form of 'toy.a'"),
        (IMPLIED % "attr-dict", "so 'toy.a' has only the generic form"),
        (IMPLIED % "$r attr-dict", "so a builder of 'toy.a' leaves it empty"),
        ("passes: {tidy: {hook: tidy}}", "the pass 'tidy'"),
        ("conversions: {lower: {illegal: toy}}\nops: {a: {}}", "conversion 'lower'"),
        (
            "ops: {a: {operands: {x: i8}, results: {y: i8}, computes: {hook: run}}}",
            "'computes' and its folds",
        ),
        (
            "ops: {a: {operands: {f: AnyType}, "
            "implements: {CallInterface: {call_target: {hook: target}}}}}",
            "leaves out 'CallInterface'",
        ),
        (
            "ops: {a: {traits: [terminator], operands: {x: 'Variadic[i8]'}, "
            "successors: {to: {operands: x}}}}",
            "leaves out 'BranchInterface'",
        ),
        (
            "ops: {a: {operands: {x: 'Variadic[i8]'}, effects: ['read(x[0])']}}",
            "takes it to be on any memory",
        ),
        (
            "ops: {a: {attributes: {x: Any}, implements: {I: {n: len(elements(x))}}}}\n"
            "interfaces: {I: {methods: {n: {returns: int}}}}",
            "'n' of 'a' always fails, since it calls `elements`",
        ),
    ],
)
def test_what_cpp_goes_without_is_reported(opgen, write, tmp_path, body, message):
    write("toy/ops.yaml", HEAD + body)
    done = generate(opgen)
    assert done.returncode == 0, done.stderr
    (warning,) = [line for line in done.stderr.splitlines() if "warning:" in line]
    assert "ops.yaml:3:" in warning and message in warning
    assert not (tmp_path / "toy/hooks.cpp").exists()


def test_a_method_without_an_expression_gets_a_stub(opgen, write, tmp_path):
    write(
        "toy/ops.yaml", HEAD + "types: {A: {mnemonic: a, implements: {I: {}}}}" + SIZED
    )
    assert generate(opgen).returncode == 0
    stub = (tmp_path / "toy/hooks.cpp").read_text()
    assert "FailureOr<int64_t> mlir::toy::hooks::aN(" in stub
    assert "the hook 'a_n' is not filled in" in stub


def test_a_constraint_that_cpp_cannot_compute_is_located(opgen, write):
    where = f"where: ['n < {1 << 64}']"
    write("toy/ops.yaml", HEAD + f"ops: {{a: {{attributes: {{n: I64}}, {where}}}}}")
    done = generate(opgen)
    assert done.returncode == 1
    assert "ops.yaml:3:" in done.stderr and "does not fit in 64 bits" in done.stderr


def test_a_message_stays_text_in_cpp(opgen, write, tmp_path):
    where = "where: [{check: n > 0, message: 'no \"); // \\ \u00e9 ??/'}]"
    write("toy/ops.yaml", HEAD + f"ops: {{a: {{attributes: {{n: I64}}, {where}}}}}")
    assert generate(opgen).returncode == 0
    code = (tmp_path / "out/toy/ToyChecks.cpp").read_text()
    assert r'"no \"); // \\ \303\251 ?\077/"' in code
