"""Plans the method that works out one element of each result."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from opgen.model import constraints as c
from opgen.model.behaviour import formulas as f
from opgen.model.entries import Op
from opgen.model.expressions import Expr, Name, Node
from opgen.model.members import Value
from opgen.model.sorts import REGION, STR, VALUE, innermost

from ..bodies import Body
from ..check.steps import AttributeType, ReadPlain
from ..steps import Block, Let, Lookup, Step, Target
from .variables import bind_names

# The argument that supplies the functions on elements.
MATH = "m#functions"


def element_name(operand: Value) -> str:
    return f"{operand.variable}#element"


def _reads(*terms: f.Term) -> Iterator[str]:
    for leaf in (leaf for term in terms for leaf in f.leaves(term)):
        if isinstance(leaf, Node):
            yield from leaf.names()
        elif isinstance(leaf, f.Named):
            yield leaf.name


@dataclass(frozen=True)
class Compute(Lookup):
    target: Target
    term: f.Term

    def reads(self) -> Iterator[str]:
        return _reads(self.term)


@dataclass(frozen=True)
class Demand(Step):
    """Where the test fails, the results are undefined."""

    test: f.Term

    def reads(self) -> Iterator[str]:
        return _reads(self.test)


@dataclass(frozen=True)
class GiveElements(Step):
    terms: tuple[f.Term, ...]

    def reads(self) -> Iterator[str]:
        return _reads(*self.terms)


@dataclass(frozen=True)
class IfCase(Block):
    enum: Name
    case: str


@dataclass(frozen=True)
class CallOnArrays(Step):
    call: f.ArrayCall
    # Each argument, with whether it is values or a region, which the caller hands over.
    arguments: tuple[tuple[Expr, bool], ...]
    # Whether the function gives the one result, and not a sequence of all.
    gives_one: bool

    def reads(self) -> Iterator[str]:
        return (name for each in self.call.arguments for name in each.names())


ComputeStep = (
    CallOnArrays
    | ReadPlain
    | AttributeType
    | Let
    | Compute
    | Demand
    | GiveElements
    | IfCase
)


@dataclass(frozen=True)
class ComputePlan:
    # What the steps call the functions, and then an element of each operand.
    math: str
    elements: tuple[str, ...]
    steps: tuple[Step, ...]


def plan_compute(op: Op) -> ComputePlan | None:
    computation = op.computation
    if computation is None:
        return None
    body = Body()
    bind_names(body, op)
    for let in computation.lets:
        if isinstance(let, c.Let):
            body.add(Let(Target(let.name), let.expression))
        else:
            body.add(Compute(Target(let.name), let.term))
    for condition in computation.conditions:
        body.add(Demand(condition.term))
    *others, last = computation.cases
    for case in others:
        assert computation.by is not None
        enum = Name(computation.by.variable, sort=STR)
        body.add(IfCase(enum, case.name, body=(_give(case),)))
    body.add(_give(last))
    # An operand's name is its element here, so values are read from the op each time.
    steps = tuple(
        step
        for step in body.finish()
        if not (isinstance(step, ReadPlain) and isinstance(step.member, Value))
    )
    return ComputePlan(MATH, tuple(map(element_name, op.operands)), steps)


def plan_array_call(op: Op) -> tuple[Step, ...]:
    if op.array_call is None:
        return ()
    body = Body()
    bind_names(body, op)
    arguments = tuple(
        (each, innermost(each.sort) in (VALUE, REGION))
        for each in op.array_call.arguments
    )
    gives_one = [result.is_one for result in op.results] == [True]
    body.add(CallOnArrays(op.array_call, arguments, gives_one))
    return body.finish()


def _give(case: f.Case) -> Step:
    return GiveElements(tuple(formula.term for formula in case.results))
