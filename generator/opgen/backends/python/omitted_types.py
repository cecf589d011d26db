"""Makes a printer use the generic form for a type that its format would not give back.

The verifier lets a dynamic size stand for a static one, a shaped type have any encoding,
layout or memory space, and a result have any type that a table allows. The parser makes
just one of those types.
"""

from __future__ import annotations

from opgen.model import expressions as terms
from opgen.model.entries import Format, Match, Op, Value
from opgen.model.expressions import Expr

from .context import Context
from .expressions import Compiler
from .source import Body, Locals


def write_type_checks(
    op: Op, format: Format, body: Body, context: Context, locals: Locals
) -> None:
    """The printer's locals are named as the members are."""
    values = {value.name: value for value in (*op.operands, *op.results)}
    names = {f"${a.name}": a.python for a in op.attributes}
    names |= {
        f"$({part})": f"ods.types(self.{part})" for part in ("operands", "results")
    }
    for name, value in values.items():
        names[f"${name}"] = (
            f"{value.python}.type" if value.is_one else f"ods.types({_listed(value)})"
        )
    compiler, tests = Compiler(context, names, locals), []
    for name, expression in format.derived:
        if _may_differ(expression):
            value, code = values[name], compiler.code(expression)
            if value.types is None:
                code = (
                    f"[{code}]"
                    if value.is_one
                    else f"[{code} for _ in {_listed(value)}]"
                )
            tests.append(f"ods.have_types({_listed(value)}, lambda: {code})")
    if groups := _inferred_groups(op, format):
        tests.append(f"ods.are_inferred(self, {', '.join(map(str, groups))})")
    for test in tests:
        with body.block(f"if not {test}"):
            body.add("p.use_generic_form()")


def _listed(value: Value) -> str:
    forms = {"one": "[{}]", "optional": "ods.present({})", "groups": "ods.flat({})"}
    return forms.get(value.arity, "{}").format(value.python)


def _may_differ(node: Expr) -> bool:
    if node.form == "call" and node.value == "item" and node.args[0].form == "parsed":
        # The first of a variadic, which may be empty, or a fixed one of all the values.
        return not str(node.args[0].value).startswith("(")
    if node.form == "shaped" or node.form == "make" and any(map(_has_sizes, node.args)):
        return True
    return any(map(_may_differ, node.args))


def _has_sizes(node: Expr) -> bool:
    if node.form in ("list", "spread"):
        return any(map(_has_sizes, node.args))
    return node.form != "literal" and node.sort in (terms.INT, terms.INTS)


def _inferred_groups(op: Op, format: Format) -> list[int]:
    targets = [
        child
        for element in format.walk()
        if element.form in ("type", "functional-type")
        for child in element.children
    ]
    if any(target.form == "results" for target in targets):
        return []
    known = {*dict(format.derived), *(t.member.name for t in targets if t.member)}
    has_choice = op.overloads is not None and bool(op.overloads.chosen)
    inferred = {
        step.member.name
        for step in op.steps
        if isinstance(step, Match)
        and step.inferred
        and (has_choice or _may_differ(step.inferred))
    }
    return [i for i, r in enumerate(op.results) if r.name in inferred - known]
