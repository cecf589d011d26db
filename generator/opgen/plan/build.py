"""Plans constructors: which arguments their callers may leave out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from opgen.model.behaviour.building import LiteralOperand
from opgen.model.entries import Definition, Op
from opgen.model.expressions import Expr
from opgen.model.kinds import is_spelled
from opgen.model.members import Attribute, Member, Parameter, Value

from .behaviour.variables import bind_names
from .bodies import Body
from .rewrite.steps import Return
from .steps import Step

M = TypeVar("M", Value, Parameter)


@dataclass(frozen=True)
class BuildPlan:
    # Each with whether it may be left out.
    operands: tuple[tuple[Value, bool], ...]
    # Each with whether its type may be left out, to be inferred or absent.
    results: tuple[tuple[Value, bool], ...]
    # The op that is added to a new region, by the region's position.
    terminators: dict[int, str]
    # The operands that take numbers too, each with the attribute that gets those.
    mixed: dict[Value, Attribute]
    # The steps that give the body of the region that is implied.
    implied: tuple[Step, ...]
    # The defaults that the signature shows, and those that are worked out.
    fixed: dict[Member, Expr]
    computed: dict[Member, Expr]
    # Each literal operand, with the arguments that it is the first to read.
    literals: dict[Value, tuple[LiteralOperand, tuple[Member, ...]]]
    # The arguments that only the computed defaults read.
    read_last: tuple[Member, ...]


def plan_build(op: Op) -> BuildPlan:
    fixed: dict[Member, Expr] = {d.member: d.value for d in op.defaults if d.is_fixed}
    computed: dict[Member, Expr] = {
        d.member: d.value for d in op.defaults if not d.is_fixed
    }
    unread = {each.variable: each for each in (*op.operands, *op.attributes)}

    def first_reads(*expressions: Expr | None) -> tuple[Member, ...]:
        names = [name for each in expressions if each for name in each.names()]
        return tuple(unread.pop(name) for name in names if name in unread)

    literals = {
        each.operand: (each, first_reads(each.type, each.is_unsigned))
        for each in op.literals
    }
    return BuildPlan(
        _positional(op.operands, lambda each: not each.is_one or each in fixed),
        tuple((each, _may_omit_type(op, each)) for each in op.results),
        {index: r.terminator for index, r in enumerate(op.regions) if r.terminator},
        dict(op.mixed_lists),
        _plan_implied(op),
        fixed,
        computed,
        literals,
        first_reads(*computed.values()),
    )


def _may_omit_type(op: Op, result: Value) -> bool:
    has_hook = op.hook("infer") is not None
    return has_hook or op.infers(result) or result.arity == "optional"


def _plan_implied(op: Op) -> tuple[Step, ...]:
    if op.implied_body is None:
        return ()
    body = Body()
    bind_names(body, op)
    body.add(Return(op.implied_body))
    return body.finish()


def plan_arguments(definition: Definition) -> tuple[tuple[Parameter, bool], ...]:
    return _positional(definition.parameters, lambda each: not each.is_required)


def _positional(
    members: Sequence[M], is_optional: Callable[[M], bool]
) -> tuple[tuple[M, bool], ...]:
    """An argument that goes by position can be left out only if all behind it are."""
    last = max(
        (i for i, each in enumerate(members) if not is_optional(each)), default=-1
    )
    return tuple((each, index > last) for index, each in enumerate(members))


def has_plain_default(attribute: Attribute) -> bool:
    """Whether a constructor's signature can show the value that would be stored."""
    is_stored = attribute.is_one and attribute.default is not None
    return is_stored and not is_spelled(attribute.kind)
