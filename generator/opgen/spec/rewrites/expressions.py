"""The expressions of rewrite rules, which may also build ops and call fragments and tables."""

from __future__ import annotations

import ast
import math
from collections.abc import Sequence
from dataclasses import replace

from opgen.model import expressions as e
from opgen.model import vocabulary
from opgen.model.constraints import Condition, Let
from opgen.model.expressions import Expr
from opgen.model.kinds import Atom, DenseKind, TypedKind, dynamic_operand
from opgen.model.members import Attribute, Region, Value
from opgen.model.rewrites import Field
from opgen.model.sorts import (
    ATTRIBUTE,
    BOOL,
    FLAGS,
    INT,
    INTS,
    OP,
    REGION,
    STR,
    TYPE,
    TYPES,
    VALUE,
    VALUES,
    ListOf,
    RowOf,
    Sort,
    innermost,
)

from ..source.problems import Skip, suggestion
from ..source.scope import Declared
from ..source.snippets import dotted, subscript
from ..terms.bindings import Binding
from ..terms.expressions import Checker
from ..terms.kinds import binding_of
from ..terms.patterns import Reader
from .lambdas import lambda_names
from .op_calls import OpCall, find_op, op_hint, read_op_call, result_named

# The function for each comparison of numbers. `>` and `>=` swap its arguments.
_COMPARISONS = {
    "==": "is_equal",
    "!=": "is_equal",
    "in": "is_among",
    "<": "is_below",
    ">": "is_below",
    "<=": "is_at_most",
    ">=": "is_at_most",
}


def known(expression: Expr) -> Expr:
    """Return an expression that gives up the rule where this one would be unknown."""
    if not expression.may_be_unknown:
        return expression
    return e.Call("known", (expression,), sort=expression.sort)


def _alternatives(given: Expr) -> list[Expr] | None:
    if isinstance(given, e.Conditional):
        return [given.then, given.otherwise]
    return list(given.items) if isinstance(given, e.Items) else None


class RuleChecker(Checker):
    def _kept(self, node: ast.expr) -> Expr:
        return self.check(node)

    def _made(self, node: Expr) -> Expr:
        made = super()._made(node)
        if innermost(node.sort) != VALUE or not made.may_be_unknown:
            return made
        # An unknown cannot pick a value, nor say how many ops to build.
        if isinstance(node, e.Comprehension):
            loops = tuple((name, known(source)) for name, source in node.loops)
            return replace(node, test=node.test and known(node.test), loops=loops)
        return node.with_children(known)

    def _position(self, node: ast.expr, element: Sort) -> Expr:
        index = self.check(node, INT)
        return index if element == INT else known(index)

    def _Constant(self, node: ast.Constant) -> Expr:
        # Expressions have one sort for numbers, as they do for an op's float attributes.
        if isinstance(node.value, float) and math.isfinite(node.value):
            return e.Constant(node.value, sort=INT)
        return super()._Constant(node)

    def _IfExp(self, node: ast.IfExp) -> Expr:
        test, then = known(self.check(node.test, BOOL)), self.check(node.body)
        otherwise = self.check(node.orelse, then.sort)
        return self._made(e.Conditional(test, then, otherwise, sort=then.sort))

    def _compared(self, sign: e.Sign, left: Expr, right: Expr) -> Expr:
        if innermost(left.sort) != INT:
            return super()._compared(sign, left, right)
        sides = (right, left) if sign.startswith(">") else (left, right)
        test = self._made(e.Call(_COMPARISONS[sign], sides, sort=BOOL))
        return e.negation(test) if sign == "!=" else test

    def _Attribute(self, node: ast.Attribute) -> Expr:
        owner = node.value
        if isinstance(owner, ast.Call) and (declared := self._op(owner)):
            call = read_op_call(owner, declared, self._snippet)
            result = result_named(call.op, node, self._snippet)
            return e.Access(self._build(call, owner), result, sort=result.sort)
        if dotted(owner) is not None and dotted(owner) not in self._names:
            return super()._Attribute(node)
        return self._column(self.check(owner), node)

    def _column(self, row: Expr, node: ast.Attribute) -> Expr:
        from .tables import table

        if not isinstance(row.sort, RowOf):
            text = self._snippet.source(node.value)
            raise self._snippet.fault(
                node, f"'{text}' is of sort {row.sort}, which has no '{node.attr}'"
            )
        declared = self._scope.find(row.sort.table, "tables")
        assert declared is not None
        columns = table(declared).columns
        sorts = {column.name: column.sort for column in columns}
        if node.attr not in sorts:
            hint = suggestion(node.attr, sorts) or f"; it has {', '.join(sorts)}"
            raise self._snippet.fault(
                node, f"{declared.key} has no column '{node.attr}'{hint}"
            )
        return e.Column(row, columns, node.attr, sort=sorts[node.attr])

    def _is_function(self, name: str) -> bool:
        is_builtin = (
            name in vocabulary.FUNCTIONS or name in vocabulary.SPECIAL_FUNCTIONS
        )
        sections = ("functions", "fragments", "tables")
        return is_builtin or any(
            name in self._scope.sections.get(s, ()) for s in sections
        )

    def _op(self, node: ast.Call) -> Declared | None:
        """A function hides an op of the same name, unless result types follow."""
        name, types = subscript(node.func)
        if name is None or (types is None and self._is_function(name)):
            return None
        return find_op(name, self._scope)

    def _Call(self, node: ast.Call) -> Expr:
        name, types = subscript(node.func)
        if declared := self._op(node):
            call = read_op_call(node, declared, self._snippet)
            only = call.op.results[0] if len(call.op.results) == 1 else None
            return e.Access(
                self._build(call, node), only, sort=only.sort if only else VALUES
            )
        if name is None:
            return super()._Call(node)
        if types is None and (own := self._scope.find(name, "fragments", "tables")):
            return self._invoke(own, node)
        is_function = self._is_function(name) or name in vocabulary.LATER_FUNCTIONS
        if types is None and is_function:
            found = super()._Call(node)
            if isinstance(found, e.Call) and found.function == "constant":
                return replace(found, function="read_constant")
            return found
        if types is None and name in vocabulary.RULE_FUNCTIONS:
            return self._rule_function(name, node)
        if self._scope.is_partial:
            raise Skip
        others = [*self._function_names(name)] if types is None else []
        noun = "op or function" if types is None else "op"
        hint = op_hint(name, self._scope, others)
        raise self._snippet.fault(node, f"unknown {noun} '{name}'{hint}")

    def _rule_function(self, name: str, node: ast.Call) -> Expr:
        if name == "inline":
            fields = [Field("region", REGION), Field("arguments", VALUES)]
            return e.Call("inline_region", self._given(fields, node), sort=VALUES)
        if name == "elements":
            given = self._given([Field("attribute", ATTRIBUTE)], node)
            return e.Call(name, given, sort=INTS)
        if len(node.args) != 1 or node.keywords:
            raise self._wrong_count(node, "one argument")
        old = self.check(node.args[0])
        if innermost(old.sort) not in (TYPE, VALUE):
            raise self._snippet.fault(node, "only types and values are converted")
        return e.Call(name, (old,), sort=old.sort)

    def _function_names(self, near: str) -> list[str]:
        """Return the functions that a misspelt name may have meant."""
        own = self._scope.names("functions", "fragments", "tables")
        prefix, dot, _ = near.partition(".")
        owner = self._scope.world.dialect(prefix, self._scope) if dot else None
        foreign = (
            [f"{prefix}.{n}" for n in owner.names("fragments", "tables")]
            if owner
            else []
        )
        builtin = (*vocabulary.FUNCTIONS, *vocabulary.SPECIAL_FUNCTIONS)
        return [*builtin, *vocabulary.RULE_FUNCTIONS, *own, *foreign]

    def _invoke(self, declared: Declared, node: ast.Call) -> Expr:
        from .fragments import fragment
        from .tables import table

        if declared.section == "tables":
            keys = self._given(table(declared).keys, node)
            return e.Invoke(
                declared.ref, keys, sort=RowOf(f"{declared.scope.name}.{declared.key}")
            )
        found = fragment(declared)
        length = length_of(found.result, found.constraints)
        arguments = self._given(found.arguments, node)
        return e.Invoke(declared.ref, arguments, length, sort=found.result.sort)

    def _given(self, fields: Sequence[Field], node: ast.Call) -> tuple[Expr, ...]:
        if node.keywords:
            raise self._snippet.fault(
                node, "a function takes arguments by position only"
            )
        if len(fields) != len(node.args):
            raise self._wrong_count(node, f"({', '.join(f.name for f in fields)})")
        return tuple(map(self.value_for, fields, node.args))

    def value_for(self, field: Field, node: ast.expr) -> Expr:
        """Check an argument or a cell."""
        found = self.check(node, field.sort)
        self.check_cases(found, field.name, field.cases, node)
        is_plain = not field.cases or self._is_case(found, field.cases)
        return known(found) if is_plain else e.Call("given", (found,), sort=STR)

    def _is_case(self, given: Expr, cases: Sequence[str]) -> bool:
        """Whether a type checker will see that this is one of the cases, or several."""
        if (parts := _alternatives(given)) is not None:
            return all(self._is_case(part, cases) for part in parts)
        if isinstance(given, e.Name):
            own = self._names[given.name].cases
            return bool(own) and set(own) <= set(cases)
        return isinstance(given, e.Constant)

    def check_cases(
        self, given: Expr, owner: str, cases: Sequence[str], node: ast.expr
    ) -> None:
        for part in _alternatives(given) or ():
            self.check_cases(part, owner, cases, node)
        if cases and isinstance(given, e.Constant) and given.value not in cases:
            hint = suggestion(str(given.value), cases)
            hint = hint or f"; write one of {', '.join(cases[:12])}"
            raise self._snippet.fault(
                node, f"'{given.value}' is not a case of {owner}{hint}"
            )

    def _build(self, call: OpCall, node: ast.Call) -> Expr:
        call.check_can_build(node, self._snippet)
        parts = dict(call.parts)
        return e.Build(
            call.op,
            tuple(self._operand(operand, given) for operand, given in call.operands),
            tuple((each, self._stored(each, given)) for each, given in call.attributes),
            tuple((name, self.check(given, TYPE)) for name, given in call.choices),
            tuple(
                (
                    result,
                    self.check(given, TYPES if result.arity == "variadic" else TYPE),
                )
                for result, given in call.results
            ),
            tuple(
                (each, self.region(each, parts[each]) if each in parts else None)
                for each in call.op.regions
                if each.is_one and (each in parts or not each.is_implied)
            ),
            tuple(
                (each, self.check(parts[each], each.sort))
                for each in call.op.successors
                if each in parts
            ),
            sort=OP,
        )

    def region(self, region: Region, node: ast.expr) -> Expr:
        if not isinstance(node, ast.Lambda):
            return self.check(node, REGION)
        parameters, rest = lambda_names(region, node, self._names, self._snippet)
        inner = {**self._names, **dict.fromkeys(parameters, Binding(VALUE))}
        if rest:
            inner[rest] = Binding(VALUES)
        inside = type(self)(self._snippet, self._scope, inner, self._read_pattern)
        steps = node.body.elts if isinstance(node.body, ast.List) else [node.body]
        built = tuple(map(inside.check, steps))
        for step, found in zip(steps, built, strict=True):
            if innermost(found.sort) != VALUE:
                raise self._snippet.fault(step, "build the region's ops here")
        types = tuple(self.check(each, TYPE) for each in node.args.defaults)
        return e.Body(parameters, rest, types, built, sort=REGION)

    def _operand(self, operand: Value, node: ast.expr) -> Expr:
        if operand.arity != "optional":
            return self.check(node, operand.sort)
        found = self.check(node)
        if found.sort == VALUE:
            return found
        return e.Call("at_most_one", (self._as(found, VALUES, node),), sort=VALUE)

    def _stored(self, attribute: Attribute, node: ast.expr) -> Expr:
        binding, found = binding_of(attribute.kind), self.check(node)
        self.check_cases(found, attribute.name, binding.cases, node)
        if ATTRIBUTE in (binding.sort, found.sort):
            # The builder makes a typed attribute from a number, or from lists of them.
            is_plain = innermost(found.sort) in (INT, BOOL, STR, FLAGS, ATTRIBUTE)
            if not (is_plain and isinstance(attribute.kind, TypedKind | DenseKind)):
                found = self._as(found, ATTRIBUTE, node)
        elif binding.sort != FLAGS or found.sort not in (STR, ListOf(STR)):
            found = self._as(found, binding.sort, node)
        return self._passed(found, attribute, binding.cases)

    def _passed(self, found: Expr, target: Attribute, cases: Sequence[str]) -> Expr:
        """Return a builder's argument. What was absent stays so, if the target may be."""
        if dynamic_operand(target.kind):
            return found
        if isinstance(found, e.Conditional) and not target.is_one:
            then = self._passed(found.then, target, cases)
            otherwise = self._passed(found.otherwise, target, cases)
            return e.Conditional(found.test, then, otherwise, sort=found.sort)
        given = e.Call("given", (found,), sort=found.sort)
        if target.is_one or not isinstance(found, e.Name):
            return known(found) if not cases or self._is_case(found, cases) else given
        if (origin := self._names[found.name].origin) is not None:
            name, source = origin
            looks_present = source.default is not None or source.kind.is_a(Atom.BOOL)
            if looks_present and not source.is_one and source.default == target.default:
                return e.IfStored(name, given, sort=found.sort)
        return given


class RuleReader(Reader):
    checker = RuleChecker

    def checks(self) -> RuleChecker:
        return RuleChecker(self.snippet, self.scope, self._names, self._in_expression)


def length_of(expression: Expr, constraints: Sequence[Condition | Let]) -> int | None:
    """Return the length of a list, if the spec alone tells it."""
    lengths: dict[str, int | None] = {}

    def length(node: Expr) -> int | None:
        if isinstance(node, e.Invoke):
            return node.length
        if isinstance(node, e.Name):
            return lengths.get(node.name)
        if (
            isinstance(node, e.Access)
            and isinstance(node.op, e.Build)
            and not node.member
        ):
            results = node.op.op.results
            return len(results) if all(result.is_one for result in results) else None
        if not isinstance(node, e.Items):
            return None
        counts = [length(x.items) if isinstance(x, e.Spread) else 1 for x in node.items]
        return None if None in counts else sum(filter(None, counts))

    for each in constraints:
        if isinstance(each, Let):
            lengths[each.name] = length(each.expression)
    return length(expression)
