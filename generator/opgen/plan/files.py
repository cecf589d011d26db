"""Gathers the plans for all that one spec file defines."""

from __future__ import annotations

from dataclasses import dataclass

from opgen.model.dialects import SpecFile
from opgen.model.entries import Definition, Entry, Op
from opgen.model.members import Attribute, Parameter, Value
from opgen.model.patterns import Variable
from opgen.model.rewrites import Fragment, RuleSet, Table

from .behaviour.computing import ComputePlan, plan_array_call, plan_compute
from .behaviour.methods import (
    AttachmentPlan,
    MethodPlan,
    plan_attachment,
    plan_own_methods,
)
from .build import BuildPlan, plan_arguments, plan_build
from .check.definitions import plan_definition_check
from .check.ops import CheckPlan, plan_check
from .check.structure import plan_structure, plan_symbols
from .result_classes import ResultClass, plan_result_classes
from .rewrite.conversions import ConversionPlan, plan_conversion
from .rewrite.functions import plan_fragment, plan_table
from .rewrite.rules import RulePlan, plan_rule
from .steps import Step
from .syntax import ends
from .syntax.lines import LinePlan, has_plain_text, plan_line
from .syntax.parse_steps import ParseByHook
from .syntax.parsing import plan_parse
from .syntax.print_steps import KeepImplied, PrintByHook
from .syntax.printing import plan_print
from .syntax.shape import left_out_region, syntax_of

Steps = tuple[Step, ...]


@dataclass(frozen=True)
class OpPlan:
    op: Op
    result_classes: dict[Value, ResultClass]
    build: BuildPlan
    check: CheckPlan
    structure: Steps
    symbols: Steps
    # None if the op has only the generic form.
    parse: Steps | None
    print: Steps | None
    # None if only `parse` can read the op.
    line: LinePlan | None
    # The words with which the next op must not start.
    last_words: tuple[str, ...]
    # Each name with the attributes that are filled into it.
    result_names: tuple[tuple[str, tuple[Attribute, ...]], ...]
    has_one_type: bool
    compute: ComputePlan | None
    array_call: Steps
    methods: tuple[MethodPlan, ...]


@dataclass(frozen=True)
class DefinitionPlan:
    definition: Definition
    arguments: tuple[tuple[Parameter, bool], ...]
    check: Steps
    # None if nothing follows its name.
    parse: Steps | None
    print: Steps | None
    is_open: bool
    has_open_end: bool
    has_plain_text: bool
    methods: tuple[MethodPlan, ...]


@dataclass(frozen=True)
class FilePlan:
    definitions: tuple[DefinitionPlan, ...]
    ops: tuple[OpPlan, ...]
    tables: tuple[tuple[Table, Steps], ...]
    fragments: tuple[tuple[Fragment, Steps], ...]
    rule_sets: tuple[tuple[RuleSet, tuple[RulePlan, ...]], ...]
    attachments: tuple[AttachmentPlan, ...]
    conversions: tuple[ConversionPlan, ...]


def plan_file(file: SpecFile) -> FilePlan:
    return FilePlan(
        tuple(map(plan_definition, file.definitions)),
        tuple(map(plan_op, file.ops)),
        tuple((table, plan_table(table)) for table in file.tables),
        tuple((fragment, plan_fragment(fragment)) for fragment in file.fragments),
        tuple((each, tuple(map(plan_rule, each.rules))) for each in file.rule_sets),
        tuple(plan for each in file.attachments for plan in plan_attachment(each)),
        tuple(map(plan_conversion, file.conversions)),
    )


def plan_op(op: Op) -> OpPlan:
    parse, print = _plan_syntax(op)
    return OpPlan(
        op=op,
        result_classes=plan_result_classes(op),
        build=plan_build(op),
        check=plan_check(op),
        structure=plan_structure(op),
        symbols=plan_symbols(op),
        parse=parse,
        print=print,
        line=_plan_line(op),
        last_words=ends.op_tail(op, op.format).words if op.format else (),
        result_names=tuple(
            (name, tuple(each for each in op.attributes if f"{{{each.name}}}" in name))
            for name in op.result_names
        ),
        has_one_type="elementwise" in op.traits and _has_one_type(op),
        compute=plan_compute(op),
        array_call=plan_array_call(op),
        methods=plan_own_methods(op),
    )


def plan_definition(definition: Definition) -> DefinitionPlan:
    parse, print = _plan_syntax(definition)
    format = definition.format
    return DefinitionPlan(
        definition=definition,
        arguments=plan_arguments(definition),
        check=plan_definition_check(definition),
        parse=parse,
        print=print,
        is_open=format is not None and ends.is_open(format),
        has_open_end=format is not None and ends.has_open_end(format),
        has_plain_text=has_plain_text(definition),
        methods=plan_own_methods(definition),
    )


def _plan_syntax(entry: Entry) -> tuple[Steps | None, Steps | None]:
    """A hook for either direction takes the place of the format."""
    parse: Steps | None = None
    print: Steps | None = None
    syntax = syntax_of(entry, entry.format) if entry.format else None
    is_implied = isinstance(entry, Op) and (
        left_out_region(entry, entry.format) is not None
        if entry.format
        else entry.implied_body is not None
    )
    if hook := entry.hook("parse"):
        parse = (ParseByHook(hook, fills_region=is_implied),)
    elif syntax is not None:
        parse = plan_parse(syntax)
    if hook := entry.hook("print"):
        print = (
            (KeepImplied(), PrintByHook(hook)) if is_implied else (PrintByHook(hook),)
        )
    elif syntax is not None:
        print = plan_print(syntax)
    return parse, print


def _plan_line(op: Op) -> LinePlan | None:
    if op.format is None or op.hook("parse") and not op.is_format_first:
        return None
    return plan_line(op, syntax_of(op, op.format))


def _has_one_type(op: Op) -> bool:
    """Whether one type variable stands for every operand and result."""
    variables = [
        {part.name for part in value.pattern.conjuncts() if isinstance(part, Variable)}
        for value in (*op.operands, *op.results)
    ]
    if any(result.is_loose for result in op.results):
        return False
    return bool(variables and set.intersection(*variables))
