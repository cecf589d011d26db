"""Hand-written parts of the scf dialect. opgen only ever adds stubs here."""

from __future__ import annotations

from collections.abc import Sequence

from opgen import ir
from opgen.dialects.scf.choices import IndexSwitch
from opgen.dialects.scf.loops import For, While
from opgen.dialects.scf.parallel import (
    Forall,
    InParallel,
    Parallel,
    Reduce,
    ReduceReturn,
)
from opgen.hooks.else_regions import parse_else as parse_else
from opgen.hooks.else_regions import print_else as print_else

_Mixed = tuple[list[ir.Use], ir.Attribute]


def _need_end(region: ir.Region, what: str, name: str) -> None:
    last = region.entry.last
    if last is None or last.name != name:
        raise ir.Error(f"{what} must end with {name}")


def verify_index_switch(op: IndexSwitch) -> None:
    cases, regions = op.cases, op.case_regions
    if len(cases) != len(regions):
        raise ir.Error(f"has {len(cases)} case values for {len(regions)} regions")
    seen = set()
    for case, region in zip(cases, regions, strict=True):
        if case in seen:
            raise ir.Error(f"has the case {case} twice")
        seen.add(case)
        _need_end(region, f"case {case}", "scf.yield")


def parse_cases(p: ir.Parser) -> tuple[ir.Attribute, list[ir.Region]]:
    cases, regions = [], []
    while p.accept("case"):
        cases.append(p.integer())
        regions.append(p.region())
    return ir.DenseArrayAttr(cases, ir.i64), regions


def print_cases(
    p: ir.Printer, op: IndexSwitch, cases: ir.Attribute, regions: Sequence[ir.Region]
) -> None:
    if len(op.cases) != len(regions):
        p.use_generic_form()
    for case, region in zip(op.cases, regions, strict=False):
        p.write(f"{p.newline()}case {case} ")
        p.region(region)


def parse_counter_type(p: ir.Parser) -> ir.Type:
    return p.type() if p.accept(":") else ir.index


def print_counter_type(p: ir.Printer, op: For, type: ir.Type) -> None:
    if type is not ir.index:
        p.write(f"  : {type.text}")


def verify_while(op: While) -> None:
    _need_end(op.before, "before", "scf.condition")
    _need_end(op.after, "after", "scf.yield")


def print_parallel(p: ir.Printer, op: Parallel) -> None:
    """As the format would, but MLIR shows this implicit terminator even when it is bare."""
    p.write(
        f"{' unsigned' if op.unsignedCmp else ''} ({p.values(op.body.arguments)})"
        f" = ({p.values(op.lower)}) to ({p.values(op.upper)})"
        f" step ({p.values(op.steps)}) "
    )
    if inits := op.inits:
        types = p.functional_type((), inits).removeprefix("() ")
        p.write(f"init ({p.values(inits)}) {types} ")
    p.region(op.body, arguments=False)
    p.write(p.attr_dict(op))


def verify_parallel(op: Parallel) -> None:
    for step in op.steps:
        source = step.defining_op
        if source is not None and "constant" in source.traits:
            size = source.properties.get("value")
            if isinstance(size, ir.IntegerAttr) and size.value <= 0:
                raise ir.Error(f"a step must be positive, not {size.value}")
    end = op.body.entry.last
    if end is None:
        return
    if len(end.operands) != len(op.results):
        raise ir.Error(f"has {len(op.results)} results for {len(end.operands)} values")
    for value, result in zip(end.operands, op.results, strict=True):
        if value.type is not result.type:
            raise end.error(f"reduces {value.type} for a result of type {result.type}")


def verify_reduce(op: Reduce) -> None:
    values, regions = op.values, op.reductions
    if len(values) != len(regions):
        raise ir.Error(f"has {len(regions)} regions for {len(values)} values")
    for index, (value, region) in enumerate(zip(values, regions, strict=True)):
        if [each.type for each in region.arguments] != [value.type, value.type]:
            raise ir.Error(f"region {index} must take two values of type {value.type}")
        _need_end(region, f"region {index}", "scf.reduce.return")


def of(cls: type[Reduce], *values: ir.Value) -> Reduce:
    """Reduce these values. Each of `reductions` gets its two arguments, and no ops."""
    regions = [ir.Region([ir.Block()]) for _ in values]
    for region, value in zip(regions, values, strict=True):
        region.entry.add_argument(value.type)
        region.entry.add_argument(value.type)
    return cls(values, reductions=regions)


def parse_reductions(p: ir.Parser) -> list[ir.Region]:
    return p.regions()


def print_reductions(p: ir.Printer, op: Reduce, regions: Sequence[ir.Region]) -> None:
    if op.discardable and not regions:
        # The dictionary would be read as a region.
        p.use_generic_form()
    p.regions(regions)


def verify_reduce_return(op: ReduceReturn) -> None:
    arguments = op.block.arguments if op.block else ()
    if arguments and op.value.type is not arguments[0].type:
        raise ir.Error(f"must give {arguments[0].type}, not {op.value.type}")


def verify_forall(op: Forall) -> None:
    rank = len(op.staticStep)
    if op.mapping and len(op.mapping) != rank:
        raise ir.Error(f"has {len(op.mapping)} mappings for {rank} counters")
    for each in op.mapping or ():
        if not str(each).startswith("#"):
            raise ir.Error(f"a mapping must be an attribute of a dialect, not {each}")


def _parse_mixed(p: ir.Parser) -> tuple[list[ir.Use], list[int | None]]:
    items = p.bracketed("(", lambda: p.operand() if p.at("%") else p.integer())
    uses = [each for each in items if not isinstance(each, int)]
    return uses, [each if isinstance(each, int) else None for each in items]


def _stored(uses: list[ir.Use], numbers: Sequence[int | None]) -> _Mixed:
    return uses, Forall.staticStep.kind.make(numbers)


def parse_grid(p: ir.Parser) -> tuple[*_Mixed, *_Mixed, *_Mixed]:
    if p.accept("in"):
        upper = _parse_mixed(p)
        rank = len(upper[1])
        return *_stored([], [0] * rank), *_stored(*upper), *_stored([], [1] * rank)
    p.expect("=")
    lower = _parse_mixed(p)
    p.expect("to")
    upper = _parse_mixed(p)
    p.expect("step")
    return *_stored(*lower), *_stored(*upper), *_stored(*_parse_mixed(p))


def print_grid(p: ir.Printer, op: Forall, *members: object) -> None:
    def text(items: Sequence[int | ir.Value]) -> str:
        return ", ".join(str(n) if isinstance(n, int) else p.names[n] for n in items)

    lower, upper, steps = op.mixed_lower, op.mixed_upper, op.mixed_steps
    if all(each == 0 for each in lower) and all(each == 1 for each in steps):
        p.write(f"in ({text(upper)})")
    else:
        p.write(f"= ({text(lower)}) to ({text(upper)}) step ({text(steps)})")


def verify_in_parallel(op: InParallel) -> None:
    loop = op.parent
    assert isinstance(loop, Forall)
    shared = set(loop.body.arguments[len(loop.staticStep) :])
    for inner in op.body.entry:
        if inner.name != "tensor.parallel_insert_slice":
            raise ir.Error(f"holds only tensor.parallel_insert_slice, not {inner.name}")
        if inner.operands[1] not in shared:
            raise inner.error("must write to one of the loop's shared tensors")
