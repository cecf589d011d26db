"""What the trait `allows_unranked` lets an op take, and what it then infers."""

import pytest

from opgen import ir


def tensor(sizes):
    return ir.parse_type(f"tensor<{sizes}xf32>")


def values(*sizes):
    return ir.Block([tensor(each) for each in sizes]).arguments


@pytest.mark.parametrize(
    "op, operands, result",
    [
        ("Flip", ["2x3"], "3x2"),
        ("Flip", ["?x3"], "3x?"),
        ("Flip", ["*"], "?x?"),
        ("Product", ["2x3", "3x4"], "2x4"),
        ("Product", ["*", "3x4"], "?x4"),
        ("Product", ["2x?", "*"], "2x?"),
        ("Double", ["3"], "6"),
        ("Double", ["*"], "?"),
        ("Pairs", ["5x4x2"], "5x4"),
        ("Pairs", ["5x?"], "5"),
        ("Pairs", ["*"], "*"),
    ],
)
def test_what_is_known_is_inferred(lab, op, operands, result):
    built = getattr(lab, op)(*values(*operands))
    built.verify()
    assert built.result.type is tensor(result)


@pytest.mark.parametrize(
    "operand, result",
    [("2x3", "*"), ("2x3", "3x?"), ("*", "7x5"), ("?x3", "3x9"), ("*", "*")],
)
def test_a_result_may_be_less_exact_or_more(lab, operand, result):
    built = lab.Flip(*values(operand), result_type=tensor(result))
    built.verify()
    assert built.result.type is tensor(result)


@pytest.mark.parametrize(
    "operand, result", [("2x3", "2x3"), ("2x3", "?"), ("*", "2x3x4"), ("?x3", "4x?")]
)
def test_a_result_may_not_contradict(lab, operand, result):
    with pytest.raises(ir.Error, match="lab.flip: .*result"):
        lab.Flip(*values(operand), result_type=tensor(result))


@pytest.mark.parametrize(
    "op, operands, message",
    [
        ("Flip", ["2"], "input"),
        ("Product", ["2x3", "4x5"], "K is 3 in a but 4 in b"),
        ("Pairs", ["5x3"], "input"),
        ("StrictFlip", ["*"], "input"),
    ],
)
def test_what_is_known_is_still_checked(lab, op, operands, message):
    with pytest.raises(ir.Error, match=message):
        getattr(lab, op)(*values(*operands))


def test_elements_are_checked_without_a_rank(lab):
    arguments = ir.Block([tensor("*"), ir.parse_type("tensor<*xi8>")]).arguments
    with pytest.raises(ir.Error, match="T is f32 in a but i8 in b"):
        lab.Product(*arguments)
