"""A random spec gets located errors, or yields code that imports and round-trips."""

import os
from random import Random

import pytest
from quick import imported
from random_rules import RandomRules
from random_specs import RandomOp, RandomType

from opgen import ir
from opgen.spec import SpecErrors

# Set it higher for a longer search.
SEEDS = range(int(os.environ.get("OPGEN_SPEC_SEEDS", "150")))


def meaning(module):
    """The generic form, with every default written out."""
    for op in module.walk():
        for name, member in op._declared.items():
            if member.default is not None:
                op.attributes.setdefault(name, member.default)
    return ir.to_text(module, generic=True)


def op_round_trips(drawn, package):
    try:
        module = ir.parse(drawn.text())
    except ir.Error:
        return False
    return module_round_trips(module)


def built_op_round_trips(drawn, package):
    try:
        module = drawn.module(package)
    except ir.Error:
        return False
    module.verify()
    return module_round_trips(module)


def module_round_trips(module):
    text = ir.to_text(module)
    wanted = meaning(module)
    assert meaning(ir.parse(text)) == wanted, text
    assert meaning(ir.parse(wanted)) == wanted
    return True


def type_round_trips(drawn, package):
    try:
        type = package.Drawn(*drawn.arguments())
    except ir.Error:
        return False
    assert ir.parse_type(f"tuple<{type}, i1>").members[0] is type
    return True


@pytest.mark.parametrize(
    ("draw", "round_trips"),
    [
        (RandomOp, op_round_trips),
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
                working += sum(round_trips(drawn, package) for _ in range(6)) > 0
        except SpecErrors as errors:
            refused += 1
            assert all(problem.location.source_line for problem in errors.problems)
        except Exception as error:
            error.add_note(f"seed {seed}:\n{drawn.spec}")
            raise
    assert refused and working > len(SEEDS) // 5
