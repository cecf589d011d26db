"""`infer`, lists of sizes without a rank, and a constant whose attribute has another name."""

import pytest

from opgen import ir, passes

SPEC = """
opgen: 1
dialect: toy
ops:
  halve:
    traits: [allows_unranked]
    operands:
      input: tensor[T, *S]
    where:
      - len(S) == 1
    let:
      half: S[0] / 2
    results:
      output: tensor[T, _]
    infer:
      output: tensor[T, half]
  given:
    traits: [pure, constant]
    attributes:
      number: Typed[T]
    results: {result: T}
  twice:
    traits: [pure]
    operands: {input: i32}
    where:
      - constant(input)[0] != 13
    results: {result: i32}
    computes: input + input
  use:
    operands: {input: AnyType}
"""


@pytest.fixture
def toy(make_dialect):
    return make_dialect(SPEC)


def tensor(text):
    return ir.Block([ir.parse_type(f"tensor<{text}xf32>")]).arguments[0]


def test_a_builder_gives_the_preferred_type(toy):
    assert toy.Halve(tensor("6")).output.type.shape == (3,)
    assert toy.Halve(tensor("*")).output.type.shape == (None,)
    with pytest.raises(ir.Error, match="not a multiple of 2"):
        toy.Halve(tensor("5"))


def test_a_given_type_need_only_match_the_pattern(toy):
    toy.Halve(tensor("5"), result_type=tensor("9").type).verify()
    with pytest.raises(ir.Error, match="of rank 1"):
        toy.Halve(tensor("6"), result_type=tensor("3x1").type)


def test_a_constant_yields_its_only_attribute(toy):
    with pytest.raises(ir.Error, match="13"):
        toy.Twice(toy.Given(number=ir.IntegerAttr(13, ir.i32)))
    module = ir.parse("""%0 = "toy.given"() <{number = 4 : i32}> : () -> i32
        %1 = "toy.twice"(%0) : (i32) -> i32
        "toy.use"(%1) : (i32) -> ()""")
    passes.canonicalize(module)
    assert "number = 8 : i32" in ir.to_text(module)
