"""`opgen import-td` on odd names, C++ integers, and dumps from other machines."""

import subprocess
from pathlib import Path

import pytest

from opgen import ir
from opgen.cli import main

PRELUDE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def Toy : Dialect { let name = "toy"; let cppNamespace = "::toy"; let summary = "Jouéts"; }
def Plain : Op<Toy, "plain">;
"""


@pytest.fixture
def include(tool):
    return Path(tool("llvm-tblgen-22")).resolve().parents[1] / "include"


@pytest.fixture
def imported(include, write, tmp_path, make_dialect, capsys):
    def run(text):
        file, specs = write("Toy.td", PRELUDE + text), tmp_path / "defs/toy"
        assert main(["import-td", str(file), "-I", str(include), "-o", str(specs)]) == 0
        report = capsys.readouterr().out
        make_dialect({})
        return report

    return run


def test_a_hyphenated_op_has_the_generic_form(imported):
    report = imported("""
        def A : Op<Toy, "a-b", [HasParent<"C">]> { let assemblyFormat = "attr-dict"; }
        def B : Op<Toy, "a_b"> { let assemblyFormat = "attr-dict"; }
        def C : Op<Toy, "c-d", [NoTerminator]> { let regions = (region AnyRegion:$body); }
    """)
    assert "toy.a-b: needs a hook: only the generic form" in report
    text = str(ir.parse('"toy.c-d"() ({ "toy.a-b"() : () -> ()\ntoy.a_b }) : () -> ()'))
    assert '"toy.a-b"() : () -> ()' in text and str(ir.parse(text)) == text


@pytest.mark.parametrize(
    "text, said",
    [
        ('def X : Op<Toy, "a b">;', "toy.a b: left out"),
        ('def X : Op<Toy, "x"> { let arguments = (ins "int":$a); }', "toy.x: left out"),
        ('def X : Op<Toy, "x"> { let arguments = (ins I1:$a, I1Attr:$a); }', "toy.x: "),
        (
            'def T : TypeDef<Toy, "T"> { let mnemonic = "a-b"; }\n'
            'def X : Op<Toy, "x"> { let arguments = (ins T:$a); }',
            "!toy.a-b: left out",
        ),
        (
            'def T : TypeDef<Toy, "T"> { let mnemonic = "t"; let parameters = (ins 1); }',
            "types that only C++ can read",
        ),
        (
            'def E : I32EnumAttr<"E", "", [I32EnumAttrCase<"A", 0>]>;\n'
            'def A : EnumAttr<Toy, E, "a-b">;\n'
            'def X : Op<Toy, "x"> { let arguments = (ins A:$a); }',
            "toy.x: unchecked",
        ),
        (
            'def E : I32EnumAttr<"E", "", []>;\n'
            'def X : Op<Toy, "x"> { let arguments = (ins E:$a); }',
            "toy.x: unchecked",
        ),
    ],
)
def test_one_record_does_not_stop_the_rest(imported, text, said):
    report = imported(text)
    assert said in report and "toy.plain: whole" in report


RANGES = [
    ('"unsigned"', 0, 2**32 - 1),
    ('"int"', -(2**31), 2**31 - 1),
    ('"std::uint8_t"', 0, 255),
    ('"short"', -32768, 32767),
    ('"unsigned long long"', 0, 2**64 - 1),
    ('"size_t"', 0, 2**64 - 1),
    ('ArrayRefParameter<"int64_t">', -(2**63), 2**63 - 1),
    ('OptionalParameter<"std::optional<int8_t>">', -128, 127),
    ('DefaultValuedParameter<"uint16_t", "1">', 0, 65535),
]


def test_an_integer_parameter_holds_what_its_cpp_type_does(imported):
    imported(
        "".join(
            f'def T{n} : TypeDef<Toy, "T{n}"> {{ let mnemonic = "t{n}";'
            f"let parameters = (ins {cls}:$in);"
            'let assemblyFormat = "`<` $in `>`"; }\n'
            for n, (cls, _, _) in enumerate(RANGES)
        )
    )
    for n, (_, least, most) in enumerate(RANGES):
        for value in least, most:
            text = f"!toy.t{n}<{value}>"
            assert str(ir.parse_type(text)) == text
        for value in least - 1, most + 1:
            with pytest.raises(ir.Error, match=f"<= {most}"):
                ir.parse_type(f"!toy.t{n}<{value}>")
    assert str(ir.parse_type("!toy.t7<>")) == "!toy.t7<>"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_dump_in_another_encoding(tool, include, write, tmp_path, encoding):
    source = write("Toy.td", PRELUDE)
    command = [tool("llvm-tblgen-22"), "--dump-json", "-I", include, source]
    dump = tmp_path / "toy.JSON"
    dump.write_text(subprocess.check_output(command, encoding="utf-8"), encoding)
    assert main(["import-td", str(dump), "-o", str(tmp_path / "toy")]) == 0
    summary = "Jou\ufffdts" if encoding == "cp1252" else "Jouéts"
    assert summary in (tmp_path / "toy/definitions.yaml").read_text("utf-8")
