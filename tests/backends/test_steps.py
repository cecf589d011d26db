"""Each template lays out every step of its plan, and nothing is laid out elsewhere."""

import ast
from pathlib import Path
from typing import get_args

import pytest
from jinja2 import nodes

from opgen import ir, spec
from opgen.backends.python.filters import environment
from opgen.backends.spv.codecs import AnyField
from opgen.model.expressions import Name, number
from opgen.model.sorts import INT
from opgen.plan import steps
from opgen.plan.behaviour.computing import ComputeStep
from opgen.plan.check.steps import CheckStep
from opgen.plan.files import plan_file
from opgen.plan.liveness import pruned
from opgen.plan.rewrite.steps import RewriteStep
from opgen.plan.syntax.line_steps import LineStep
from opgen.plan.syntax.parse_steps import ParseStep
from opgen.plan.syntax.print_steps import PrintStep

ROOT = Path(__file__).parents[2]
TEMPLATES = {
    "ods/checks/steps.cpp.j2": CheckStep,
    "python/check.py.j2": CheckStep,
    "python/compute.py.j2": ComputeStep,
    "python/line.py.j2": LineStep,
    "python/parse.py.j2": ParseStep,
    "python/print.py.j2": PrintStep,
    "python/rewrite.py.j2": RewriteStep,
}


def branches_on(template, subject):
    jinja = environment(None)
    tree = jinja.parse(jinja.loader.get_source(jinja, template)[0])
    found = tree.find_all(nodes.Test)
    return [test for test in found if getattr(test.node, "name", "") == subject]


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_has_a_branch_for_each_step(template):
    wanted = {step.__name__ for step in get_args(TEMPLATES[template])}
    assert {test.name for test in branches_on(template, "step")} == wanted


def test_the_codecs_have_a_branch_for_each_field():
    asked = {test.args[0].value for test in branches_on("spv/codecs.py.j2", "field")}
    assert asked == {field.__name__ for field in get_args(AnyField)}


def test_every_step_that_can_be_planned_is_in_a_union():
    listed = {step for union in TEMPLATES.values() for step in get_args(union)}
    pending, leaves = [steps.Step], set()
    while pending:
        cls = pending.pop()
        pending += cls.__subclasses__()
        if not cls.__subclasses__():
            leaves.add(cls)
    assert leaves and leaves <= listed


def test_a_plan_holds_only_the_steps_of_its_template():
    directories = [*ROOT.glob("tests/dialects/*/"), *ROOT.glob("examples/*/")]
    dialects = spec.load([each for each in directories if each.is_dir()])
    plans = [plan_file(file) for dialect in dialects for file in dialect.files]
    ops = [op for plan in plans for op in plan.ops]
    both = [*ops, *(each for plan in plans for each in plan.definitions)]
    for union, bodies in (
        (CheckStep, [op.check.steps + op.structure + op.symbols for op in ops]),
        (ParseStep, [each.parse or () for each in both]),
        (PrintStep, [each.print or () for each in both]),
        (RewriteStep, [body for plan in plans for _, body in plan.tables]),
    ):
        found = {type(step) for body in bodies for step in steps.walk(body)}
        assert found and found <= set(get_args(union))


def test_python_code_prints_no_statement():
    starts = ("return ", "raise ", "def ", "class ", "import ", "from ", "else:")
    for path in (ROOT / "generator/opgen/backends/python/code").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                assert not node.value.startswith(starts), f"{path}: {node.value}"


def test_a_size_that_one_round_of_a_loop_learns_holds_in_the_next(make_dialect):
    make_dialect("""
        opgen: 1
        dialect: toy
        ops:
          stack: {operands: {rows: "Variadic[tensor[f32, N]]"}}
        """)
    types = "tensor<?xf32>, tensor<2xf32>, tensor<3xf32>"
    text = f'%0:3 = "x.src"() : () -> ({types})\n"toy.stack"(%0#0, %0#1, %0#2) : ({types}) -> ()'
    with pytest.raises(ir.Error, match="N is 2 in rows.* but 3"):
        ir.parse(text, allow_unregistered=True)


def test_only_what_is_read_or_checks_something_is_kept():
    a, b = steps.Target("a"), steps.Target("b")
    dead = steps.Let(steps.Target("unread"), number(1))
    needed = steps.Let(a, number(2))
    check = steps.Let(b, Name("a", sort=INT), may_fail=True)
    assert pruned([dead, needed, check]) == (needed, steps.Let(None, check.value, True))
