"""Runs a pipeline, and verifies what each pass leaves."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple, TextIO

from ...ir.core import edits
from ...ir.core.operation import Operation
from ...ir.core.values import as_op
from ...ir.support.errors import Error
from .parsing import ANY, Nest, Pipeline, Step, parse_pipeline
from .registry import BUILT_IN, INFER_TYPES
from .timing import Timer

# Passes may run passes this deep.
_MOST_OPEN = 32


class Watch(NamedTuple):
    """Who follows a run. The passes that a pass runs are followed too."""

    timer: Timer
    # Where the IR goes after each pass, and how it is written.
    stream: TextIO | None = None
    show: Callable[[Operation], str] = str


class _Running(NamedTuple):
    step: Step
    op: Operation
    watch: Watch


_open: ContextVar[tuple[_Running, ...]] = ContextVar("passes", default=())


def run(
    op: Operation,
    pipeline: str,
    *,
    print_after: TextIO | None = None,
    timing: TextIO | None = None,
) -> None:
    """Run a pipeline in MLIR's syntax on `op`, and verify after each pass.

    The IR after each pass is written to `print_after`, and a table of times to `timing`.
    """
    as_op(op)
    for stream in (print_after, timing):
        if stream is not None and not hasattr(stream, "write"):
            raise Error(f"expected a stream such as sys.stderr, not {stream!r}")
    entries = parse_pipeline(pipeline)
    watch = _open.get()[-1].watch if _open.get() else Watch(Timer())
    if print_after is not None:
        watch = watch._replace(stream=print_after)
    if timing is None:
        run_pipeline(op, entries, watch)
        return
    with Timer().running() as timer:
        run_pipeline(op, entries, watch._replace(timer=timer))
    timing.write(timer.report())


def run_pipeline(op: Operation, pipeline: Pipeline, watch: Watch) -> None:
    if len(pipeline) == 1 and isinstance(whole := pipeline[0], Nest):
        if whole.anchor in (ANY, op.name):
            pipeline = whole.pipeline
        elif whole.anchor == "builtin.module":
            raise op.error(f"cannot run a pipeline that is meant for {whole.anchor}")
    # A fault of the input must not be laid on the first pass.
    if _needs_valid_input(pipeline) and not edits.is_verified(op):
        op.verify()
    _run_entries(op, pipeline, watch)


def _needs_valid_input(pipeline: Pipeline) -> bool:
    """Inferring types mends the IR, and so may a dialect's pass."""
    while pipeline and isinstance(pipeline[0], Nest):
        pipeline = pipeline[0].pipeline
    if not pipeline or not isinstance(first := pipeline[0], Step):
        return True
    return first.definition in BUILT_IN.values() and first.definition is not INFER_TYPES


def _run_entries(op: Operation, pipeline: Pipeline, watch: Watch) -> None:
    for position, entry in enumerate(pipeline):
        if isinstance(entry, Step):
            with watch.timer.part(entry.definition.name, position).running() as timer:
                _run_step(op, entry, watch._replace(timer=timer))
            _print(op, entry, watch)
            continue
        with watch.timer.part(
            f"'{entry.anchor}' Pipeline", position
        ).running() as timer:
            for inner in _anchored(op, entry.anchor):
                if inner.parent is op:
                    _run_entries(inner, entry.pipeline, watch._replace(timer=timer))
            # An op that is valid alone may no longer suit those that refer to it.
            _verify(op, f"the pipeline {_outline(entry)}")


def _outline(entry: Step | Nest) -> str:
    if isinstance(entry, Step):
        return entry.definition.name
    return f"{entry.anchor}({','.join(map(_outline, entry.pipeline))})"


def _anchored(op: Operation, anchor: str) -> list[Operation]:
    inside = [each for r in op.regions for b in r.blocks for each in b.operations]
    if anchor == ANY:
        return [each for each in inside if "isolated_from_above" in each.traits]
    found = [each for each in inside if each.name == anchor]
    if found and "isolated_from_above" not in found[0].traits:
        raise found[0].error("is not isolated from above, so no pipeline can run on it")
    return found


def _run_step(op: Operation, step: Step, watch: Watch) -> None:
    name, around = step.definition.name, _open.get()
    if any(each.step == step and each.op is op for each in around):
        names = [*(each.step.definition.name for each in around), name]
        raise Error(f"the pass '{name}' runs itself: {' -> '.join(names)}")
    if len(around) >= _MOST_OPEN:
        raise Error(f"passes run each other over {_MOST_OPEN} deep, down to '{name}'")
    token = _open.set((*around, _Running(step, op, watch)))
    try:
        step.definition.function(op, **step.arguments)
    except Error as error:
        # Only the pipeline's own pass is named, however deep the fault lies.
        if not around:
            error.add_note(f"note: in the pass '{name}'")
        raise
    finally:
        _open.reset(token)
    _verify(op, f"the pass '{name}'")


def _verify(op: Operation, culprit: str) -> None:
    if edits.is_verified(op):
        return
    try:
        op.verify()
    except Error as error:
        error.message += f" (after {culprit})"
        error.args = (error.message,)
        raise


def _print(op: Operation, step: Step, watch: Watch) -> None:
    if watch.stream is not None:
        heading = f"// -----// IR Dump After {step.definition.name} //----- //"
        watch.stream.write(f"{heading}\n{watch.show(op).rstrip()}\n\n")
