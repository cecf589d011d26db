"""Reads `Op[result types](operands, attribute=value)`, which both matches and builds."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from opgen.ir.core.layout import counted
from opgen.model.entries import Op
from opgen.model.members import Attribute, Region, Successor, Value

from ..entries import ops
from ..source.problems import Skip, suggestion
from ..source.scope import Declared, Scope
from ..source.snippets import Snippet, subscript


@dataclass(frozen=True, slots=True)
class OpCall:
    """Each member that the text mentions, with what is written for it."""

    op: Op
    results: tuple[tuple[Value, ast.expr], ...]
    operands: tuple[tuple[Value, ast.expr], ...]
    attributes: tuple[tuple[Attribute, ast.expr], ...]
    # Arguments of the builder that choose a type.
    choices: tuple[tuple[str, ast.expr], ...]
    parts: tuple[tuple[Region | Successor, ast.expr], ...]

    def check_can_build(self, node: ast.Call, snippet: Snippet) -> None:
        op = self.op
        self._check_parts(node, snippet)
        given = {a.name for a, _ in self.attributes} | {
            name for name, _ in self.choices
        }
        given |= {attribute.name for _, attribute in op.mixed_lists}
        given |= {default.member.name for default in op.defaults}
        required = [each.name for each in op.attributes if each.is_required]
        for name in (*required, *(argument for argument, _ in op.choices)):
            if name not in given:
                raise snippet.fault(
                    node, f"{op.name} needs the attribute '{name}'; add {name}=..."
                )
        for result in () if self.results else op.results:
            if result.is_one and not op.infers(result):
                raise snippet.fault(
                    node,
                    f"the type of '{result.name}' cannot be inferred; "
                    f"write {snippet.source(node.func)}[type](...)",
                )

    def _check_parts(self, node: ast.Call, snippet: Snippet) -> None:
        op, given = self.op, [part for part, _ in self.parts]
        needed: list[Region | Successor] = [
            r for r in op.regions if r.needs_block and not r.is_implied
        ]
        for part in (*needed, *op.successors):
            if part.is_one and part not in given:
                noun = "region" if isinstance(part, Region) else "successor"
                raise snippet.fault(
                    node,
                    f"{op.name} needs the {noun} '{part.name}'; add {part.variable}=...",
                )
        for part, written in self.parts:
            if isinstance(part, Region) and not part.is_one:
                raise snippet.fault(
                    written, f"'{part.name}' is a list of regions; build it in a hook"
                )


def _owner(name: str, scope: Scope) -> Scope | None:
    prefix, dot, _ = name.partition(".")
    return scope.world.dialect(prefix, scope) if dot else None


def find_op(name: str, scope: Scope) -> Declared | None:
    """Look up an op of this dialect by any of its names, or another's by its full name."""
    for owner in filter(None, (scope, _owner(name, scope))):
        if full := owner.op_names.get(name) or owner.op_spellings.get(name):
            if full not in owner.declared_ops:
                # The op has a mistake of its own, which is reported there.
                raise Skip
            return owner.declared_ops[full]
    return None


def op_names_near(name: str, scope: Scope) -> list[str]:
    """Return the ops that a misspelt `name` may have meant."""
    return list((_owner(name, scope) or scope).op_spellings)


def op_hint(name: str, scope: Scope, others: Sequence[str] = ()) -> str:
    if name.startswith("self."):
        return f"; write it without 'self.', as {name.removeprefix('self.')}(...)"
    known = [*op_names_near(name, scope), *others]
    if hint := suggestion(name, known):
        return hint
    if "." in name and _owner(name, scope) is None:
        return f"; generate the dialect '{name.partition('.')[0]}' in the same run"
    return "" if "." in name else "; write another dialect's op as dialect.name"


def read_op_call(node: ast.Call, declared: Declared, snippet: Snippet) -> OpCall:
    op = ops.resolved_op(declared)
    types = subscript(node.func)[1]
    if types is not None and len(types) != len(op.results):
        raise snippet.fault(
            node, f"{op.name} has {_listed(op.results, 'result')}, not {len(types)}"
        )
    required = max((i + 1 for i, v in enumerate(op.operands) if v.is_one), default=0)
    if not required <= len(node.args) <= len(op.operands):
        message = (
            f"{op.name} takes {_listed(op.operands, 'operand')}, not {len(node.args)}"
        )
        if not all(value.is_one for value in op.operands):
            message += "; write a variadic operand as a list"
        raise snippet.fault(node, message)
    by_name = {attribute.variable: attribute for attribute in op.attributes}
    arguments = [argument for argument, _ in op.choices]
    parts: dict[str, Region | Successor] = {each.variable: each for each in op.regions}
    parts |= {each.variable: each for each in op.successors}
    given: dict[str, ast.expr] = {}
    for keyword in node.keywords:
        name = keyword.arg or "**"
        if name not in (*by_name, *arguments, *parts):
            hint = suggestion(name, [*by_name, *arguments, *parts])
            hint = hint or f"; it has {', '.join([*by_name, *parts]) or 'none'}"
            raise snippet.fault(keyword, f"{op.name} has no attribute '{name}'{hint}")
        if given.setdefault(name, keyword.value) is not keyword.value:
            raise snippet.fault(keyword, f"'{name}' is given twice; remove one")
    return OpCall(
        op,
        tuple(zip(op.results, types or (), strict=False)),
        tuple(zip(op.operands, node.args, strict=False)),
        tuple((by_name[n], value) for n, value in given.items() if n in by_name),
        tuple((n, value) for n, value in given.items() if n in arguments),
        tuple((parts[n], value) for n, value in given.items() if n in parts),
    )


def result_named(op: Op, node: ast.Attribute, snippet: Snippet) -> Value:
    """Return the result that `Op(...).name` picks."""
    results = {result.variable: result for result in op.results}
    if node.attr not in results:
        hint = suggestion(node.attr, results)
        hint = hint or f"; it has {_listed(op.results, 'result')}"
        raise snippet.fault(node, f"{op.name} has no result '{node.attr}'{hint}")
    return results[node.attr]


def _listed(values: Sequence[Value], noun: str) -> str:
    names = ", ".join(value.name for value in values)
    count = counted(len(values), noun)
    return f"{count} ({names})" if values else count
