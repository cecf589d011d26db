"""What a spec says under `bytecode` decides how its dialect is read."""

import json
import struct
from pathlib import Path

import pytest
from bytecode_files import assembled, holding, number, numbers, op

from opgen import ir
from opgen.ir.bytecode.fields import FIELDS

SPEC = """
    opgen: 1
    dialect: toy
    types:
      Buffer:
        mnemonic: buffer
        parameters:
          shape: Shape
          element: AnyFloat
          space: Optional[Str]
        format: >-
          `<` $shape `` $element (`,` $space^)? `>`
        bytecode:
          - code: 0
            fields: {element: Type, shape: Shape}
          - code: 5
            fields: {space: Str, element: Type, shape: Shape}
    attributes:
      Range:
        mnemonic: range
        parameters:
          low: Int
          high: Int
          scales: List[Float]
        where: [low <= high]
        bytecode:
          code: 0
          fields:
            low: Signed
            size: Unsigned
            scales: List[F64]
          hook: decode_range
    ops:
      op:
        attributes:
          zeta: Str
          alpha: Optional[Str]
          newer: Bool = false
          count: I32
          quick: Unit
        operands:
          first: Variadic[i8]
          second: Variadic[i8]
        bytecode:
          trailing:
            quick: Unit
            count: Unsigned
            hidden: Optional[Attribute]
          omitted: [lacking]
          added: [newer, hidden]
"""
HOOKS = """
    def decode_range(cls, low, size, scales):
        return cls(low, low + size, scales)
"""
F32 = number(5)
ABSENT, NO_SEGMENTS = number(0), number(0)


@pytest.fixture
def toy(make_dialect):
    return make_dialect({"ops.yaml": SPEC, "hooks.py": HOOKS})


def present(index):
    return number(index << 1 | 1)


def held(data):
    return (
        ir.parse(data.replace(b"op\0", b"no\0"), allow_unregistered=True)
        .regions[0]
        .entry.first.discardable["a"]
    )


def test_types_and_attributes_are_read_by_their_codes(toy):
    def buffer(entry):
        return held(holding(numbers(6, 1), types=[F32, [entry]])).value

    assert buffer(numbers(0, 0, 2, 2 << 1, 2**64 - 1)) is toy.Buffer([2, None], ir.f32)
    assert buffer(numbers(5, 3, 0, 0)) is toy.Buffer([], ir.f32, "a")
    half = int.from_bytes(struct.pack("<d", 0.5), "little")
    assert held(holding([numbers(0, 5, 10, 1, half << 1)])) == toy.Range(-3, 7, [0.5])
    with pytest.raises(ir.Error, match=r"byte \d+: .*no type with the code 1 under"):
        buffer(number(1))
    with pytest.raises(ir.Error, match=r"byte \d+: .*expected FloatType"):
        held(holding(numbers(6, 1), types=["i8", [numbers(0, 0, 0)]]))


def read_op(*fields):
    data = assembled([op(properties=0)], ["true"], [], [b"".join(fields)])
    return ir.parse(data, implicit_module=False)


def test_properties_are_in_the_order_of_names_and_then_as_listed(toy):
    made = read_op(
        present(1), ABSENT, present(2), number(1), b"\1", number(9), ABSENT, NO_SEGMENTS
    )
    assert (made.alpha, made.newer, made.zeta) == ("a", True, "a")
    assert (made.quick, made.count) == (True, 9)


def test_files_from_before_a_property_was_added(toy):
    rest = number(1), b"\0", number(9), NO_SEGMENTS
    assert read_op(ABSENT, ABSENT, present(2), *rest).newer is True
    oldest = read_op(present(1), ABSENT, *rest)
    assert (oldest.alpha, oldest.newer, oldest.quick) == ("a", False, False)


def test_a_property_that_the_spec_lacks_is_not_dropped(toy):
    rest = ABSENT, number(1), b"\0", number(9), ABSENT, NO_SEGMENTS
    with pytest.raises(ir.Error, match="the property 'lacking' is not supported"):
        read_op(ABSENT, present(1), *rest)
    with pytest.raises(ir.Error, match="the property 'hidden' is not supported"):
        read_op(
            ABSENT, ABSENT, ABSENT, number(1), b"\0", number(9), present(1), NO_SEGMENTS
        )


def test_a_property_of_the_wrong_kind(toy):
    with pytest.raises(ir.Error, match=r"toy\.op: zeta: expected a string, not true"):
        read_op(
            ABSENT, ABSENT, ABSENT, number(2), b"\0", number(9), ABSENT, NO_SEGMENTS
        )


def test_attributes_that_mlir_declares_otherwise(make_dialect):
    make_dialect("""
        opgen: 1
        dialect: toy
        ops:
          op:
            attributes: {a: Bool = false, b: Str}
            bytecode: {required: [a], optional: [b]}
    """)
    made = read_op(number(2), present(1))
    assert (made.a, made.b) == (True, "a")
    with pytest.raises(ir.Error, match="needs the attribute 'b'"):
        read_op(number(2), ABSENT)


def test_a_missing_hook_gets_a_stub_with_the_fields(make_dialect, tmp_path):
    make_dialect(SPEC)
    stub = "".join((tmp_path / "defs/toy/hooks.py").read_text().split())
    assert "decode_range(cls:type[Range],low:int,size:int,scales:list[float]" in stub
    with pytest.raises(ir.Error, match="the hook 'decode_range' is still a stub"):
        held(holding([numbers(0, 0, 0, 0)]))


def test_the_schema_has_the_fields_that_the_reader_knows():
    schema = json.loads((Path(__file__).parents[2] / "defs/schema.json").read_bytes())
    assert schema["$defs"]["fields"]["additionalProperties"]["enum"] == list(FIELDS)
