"""A random spec gets located errors, or yields code that imports and round-trips."""

import os
from random import Random

import pytest
from quick import imported
from random_rules import RandomRules
from random_specs import RandomOp, RandomOpenOp, RandomType

from opgen import ir
from opgen.spec import SpecErrors

# Set it higher for a longer search.
SEEDS = range(int(os.environ.get("OPGEN_SPEC_SEEDS", "100")))
TRIES = 8


def meaning(module):
    """The generic form, with every default written out."""
    for op in module.walk():
        for name, member in op._declared.items():
            if member.default is not None:
                op.attributes.setdefault(name, member.default)
    return ir.to_text(module, generic=True)


def parse(text):
    return ir.parse(text, allow_unregistered=True)


def op_round_trips(drawn, package):
    check_groups_stay(drawn)
    try:
        module = parse(drawn.text())
    except ir.Error:
        return False
    return module_round_trips(module)


def group_sizes(module):
    op = module.regions[0].entry.first.regions[0].entry.first
    return [len(group) for group in (*op._operand_groups(), *op._result_groups())]


def check_groups_stay(drawn):
    """An op whose groups are equal refuses text, or reads the groups that are written."""
    if drawn.loose_text() is None:
        return
    try:
        loose = parse(drawn.loose_text())
        text = drawn.tightened(ir.to_text(loose))
        tight = parse(text)
    except ir.Error:
        return
    if "SegmentSizes" not in text:
        assert group_sizes(tight) == group_sizes(loose), text


def built_op_round_trips(drawn, package):
    try:
        module = drawn.module(package)
    except ir.Error:
        return False
    module.verify()
    return module_round_trips(module)


def module_round_trips(module):
    texts = [ir.to_text(module), ir.to_text(module, debug_info=True)]
    wanted = meaning(module)
    for text in (*texts, wanted):
        try:
            assert meaning(parse(text)) == wanted
        except (AssertionError, ir.Error) as error:
            error.add_note(text)
            raise
    return True


def type_round_trips(drawn, package):
    try:
        type = package.Drawn(*drawn.arguments())
    except ir.Error:
        return False
    assert ir.parse_type(f"tuple<{type}, i1>").members[0] is type, type
    return True


@pytest.mark.parametrize(
    ("draw", "round_trips"),
    [
        (RandomOp, op_round_trips),
        (RandomOpenOp, op_round_trips),
        (RandomType, type_round_trips),
        (RandomRules, built_op_round_trips),
    ],
)
def test_random_specs(tmp_path, draw, round_trips):
    refused = working = 0
    for seed in SEEDS:
        drawn = draw(Random(seed))
        try:
            with imported(
                tmp_path / str(seed), {"toy/ops.yaml": drawn.spec}
            ) as package:
                working += sum(round_trips(drawn, package) for _ in range(TRIES)) > 0
        except SpecErrors as errors:
            refused += 1
            assert all(problem.location.source_line for problem in errors.problems)
        except Exception as error:
            error.add_note(f"seed {seed}:\n{drawn.spec}")
            raise
    assert refused and working > len(SEEDS) // 5
