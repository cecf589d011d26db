"""Compiles the expressions of rewrite rules and tables.

A verifier lets an unknown size pass. A rule must be sure, so here it fails.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from opgen.model import expressions as terms
from opgen.model.entries import Condition, Let
from opgen.model.expressions import Expr, Pattern, Ref
from opgen.model.rewrites import Field

from .context import Context
from .expressions import _ATOM, _NOT, Code, Compiler, _within
from .source import Body, literal

_CLASSES = {
    terms.TYPE: "ir.Type",
    terms.VALUE: "ir.Value",
    terms.ATTRIBUTE: "ir.Attribute",
    terms.FLAGS: "frozenset[str]",
}


def annotation(sort: str, context: Context, cases: Sequence[str] = ()) -> str:
    if cases:
        return f"{context.name('Literal')}[{', '.join(map(literal, cases))}]"
    if element := terms.element_sort(sort):
        return f"tuple[{annotation(element, context)}, ...]"
    return _CLASSES.get(sort, sort)


def reach(ref: Ref, context: Context) -> str:
    """Return the code for an op's class, a fragment or a table.

    Those of a sibling module are reached through it, since names of ops may repeat and
    the two modules may import each other.
    """
    if not context.is_own(ref):
        return context.ref(ref)
    name = ref.name.rpartition(".")[2]
    if ref.module == context.module:
        return name
    return f"{context.sibling(ref.module)}.{name}"


def _opposite(condition: Expr) -> Expr:
    return Expr("not", terms.BOOL, None, (condition,), condition.may_be_unknown)


class RuleCompiler(Compiler):
    def may_fail(self, condition: Expr) -> str:
        return self.code(_opposite(condition))

    def holds(self, condition: Expr) -> Code:
        """Return code that is true if the condition surely holds."""
        if not condition.may_be_unknown:
            return self._code(condition)
        return f"not ({self.may_fail(condition)})", _NOT

    def _code(self, node: Expr) -> Code:
        if node.form == "invoke":
            assert isinstance(node.value, Ref)
            arguments = ", ".join(map(self.code, node.args))
            return f"{reach(node.value, self._context)}({arguments})", _ATOM
        if node.form == "keyword":
            return f"{node.value}={self.code(node.args[0])}", _ATOM
        if node.form == "get":
            return f"{_within(self._code(node.args[0]), _ATOM)}.{node.value}", _ATOM
        if node.form == "stored":
            place = self._names[f"${node.value}"]
            return f"ods.if_stored({place}, {self.code(node.args[0])})", _ATOM
        if node.form == "counted":
            return self._code(node.args[0])
        return super()._code(node)

    def _call(self, node: Expr) -> str:
        if node.value == "known":
            return f"ods.known({self.value(node.args[0])})"
        items = node.args[0] if node.value in ("minimum", "maximum") else None
        if items and items.form == "list" and not items.may_be_unknown:
            if len(items.args) > 1 and all(a.form != "spread" for a in items.args):
                # Python's own keep the type of a float.
                return f"{str(node.value)[:3]}({', '.join(map(self.code, items.args))})"
        return super()._call(node)

    def _test(self, pattern: Pattern, subject: str) -> Code:
        expression = pattern.expression
        if pattern.form == "where" and expression is not None:
            return self._inner({"self": subject}).holds(expression)
        code = super()._test(pattern, subject)
        built = pattern.built() if pattern.form in ("variable", "computed") else None
        has_numbers = (
            terms.holds_numbers(pattern.sort) or pattern.sort == terms.ATTRIBUTE
        )
        if built is None or not has_numbers:
            return code
        return f"ods.is_same({subject}, {self.code(built)})", _ATOM


class FunctionWriter:
    """The body of a rule, a fragment or a table. `names` maps a spec's names to code."""

    def __init__(self, context: Context, fields: Iterable[Field] = ()) -> None:
        self.context, self.body = context, Body()
        self.locals = context.locals("min", "max", *context.top_level_names())
        self.names = {field.name: self.locals.fresh(field.name) for field in fields}
        self.compiler = RuleCompiler(context, self.names, self.locals)

    def parameters(self, fields: Iterable[Field]) -> str:
        return ", ".join(
            f"{self.names[f.name]}: {annotation(f.sort, self.context, f.cases)}"
            for f in fields
        )

    def bind(self, name: str, code: str) -> str:
        local = self.names[name] = self.locals.fresh(name)
        self.body.let(local, code)
        return local

    def steps(self, steps: Iterable[Condition | Let], give_up: str) -> None:
        for step in steps:
            if isinstance(step, Let):
                self.bind(step.name, self.compiler.value(step.expression))
                self.compiler.note_sources(step.name, step.expression)
            else:
                with self.body.block(f"if {self.compiler.may_fail(step.expression)}"):
                    self.body.add(give_up)
