"""The expressions of rewrite rules, which may also build ops and call fragments and tables."""

from __future__ import annotations

import ast
import math
from collections.abc import Sequence
from dataclasses import replace

from opgen.backends.python.names import local_name
from opgen.model import vocabulary
from opgen.model.entries import Attribute, Condition, Let, Op, Value
from opgen.model.expressions import (
    ATTRIBUTE,
    BOOL,
    FLAGS,
    INT,
    STR,
    TYPE,
    TYPES,
    VALUE,
    VALUES,
    Expr,
    holds_numbers,
    list_of,
)
from opgen.model.rewrites import Field

from ..source.problems import Skip, suggestion
from ..source.scope import Declared
from ..source.snippets import dotted, subscript
from ..terms.expressions import Checker
from ..terms.kinds import binding_of
from ..terms.patterns import Reader
from .op_calls import (
    OpCall,
    find_op,
    op_hint,
    read_op_call,
    result_named,
    through_module,
)

# The sort of a table's answer is this, followed by the table's full name.
ROW = "row of "
OPERAND_SORTS = {
    "one": VALUE,
    "optional": VALUES,
    "variadic": VALUES,
    "groups": list_of(VALUES),
}

# The runtime function for each comparison of numbers. `>` and `>=` swap its arguments.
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
    return Expr("call", expression.sort, "known", (expression,))


def _keyword(name: str, argument: Expr) -> Expr:
    return Expr("keyword", argument.sort, name, (argument,))


class RuleChecker(Checker):
    def _kept(self, node: ast.expr) -> Expr:
        return self.check(node)

    def _Constant(self, node: ast.Constant) -> Expr:
        # Expressions have one sort for numbers, as they do for an op's float attributes.
        if isinstance(node.value, float) and math.isfinite(node.value):
            return Expr("literal", INT, node.value)
        return super()._Constant(node)

    def _compared(self, sign: str, left: Expr, right: Expr) -> Expr:
        if not holds_numbers(left.sort):
            return super()._compared(sign, left, right)
        sides = (right, left) if sign.startswith(">") else (left, right)
        test = self._make("call", BOOL, _COMPARISONS[sign], *sides)
        return self._make("not", BOOL, None, test) if sign == "!=" else test

    def _Attribute(self, node: ast.Attribute) -> Expr:
        owner = node.value
        if isinstance(owner, ast.Call) and (declared := self._op(owner)):
            call = read_op_call(owner, declared, self._snippet)
            result = result_named(call.op, node, self._snippet)
            return self._result(self._build(call, owner), result)
        if dotted(owner) is not None and dotted(owner) not in self._names:
            return super()._Attribute(node)
        return self._column(self.check(owner), node)

    def _column(self, row: Expr, node: ast.Attribute) -> Expr:
        from .tables import table

        if not row.sort.startswith(ROW):
            text = self._snippet.source(node.value)
            raise self._snippet.fault(
                node, f"'{text}' is of sort {row.sort}, which has no '{node.attr}'"
            )
        declared = self._scope.find(row.sort.removeprefix(ROW), "tables")
        assert declared is not None
        columns = {column.name: column for column in table(declared).columns}
        if node.attr not in columns:
            hint = suggestion(node.attr, columns) or f"; it has {', '.join(columns)}"
            raise self._snippet.fault(
                node, f"{declared.key} has no column '{node.attr}'{hint}"
            )
        return Expr("get", columns[node.attr].sort, columns[node.attr].python, (row,))

    def _function_names(self) -> list[str]:
        own = self._scope.names("functions", "fragments", "tables")
        return [*vocabulary.FUNCTIONS, *vocabulary.SPECIAL_FUNCTIONS, *own]

    def _op(self, node: ast.Call) -> Declared | None:
        """A function hides an op of the same name, unless result types follow."""
        name, types = subscript(node.func)
        if name is None or types is None and name in self._function_names():
            return None
        return find_op(name, self._scope)

    def _Call(self, node: ast.Call) -> Expr:
        name, types = subscript(node.func)
        if declared := self._op(node):
            call = read_op_call(node, declared, self._snippet)
            return self._results(self._build(call, node), call.op)
        if name is None:
            return super()._Call(node)
        if types is None and (own := self._scope.find(name, "fragments", "tables")):
            return self._invoke(own, node)
        if types is None and name in self._function_names():
            found = super()._Call(node)
            if (found.form, found.value) == ("call", "constant"):
                return replace(found, value="read_constant")
            return found
        if self._scope.is_partial:
            raise Skip
        others = self._function_names() if types is None else []
        hint = op_hint(name, self._scope, [*others, *self._foreign_names(name)])
        noun = "op or function" if types is None else "op"
        raise self._snippet.fault(node, f"unknown {noun} '{name}'{hint}")

    def _foreign_names(self, name: str) -> list[str]:
        prefix, dot, _ = name.partition(".")
        owner = self._scope.world.dialect(prefix, self._scope) if dot else None
        names = owner.names("fragments", "tables") if owner else []
        return [f"{prefix}.{each}" for each in names]

    def _invoke(self, declared: Declared, node: ast.Call) -> Expr:
        from .fragments import fragment
        from .tables import table

        if declared.section == "tables":
            keys = self._given(table(declared).keys, node)
            sort = f"{ROW}{declared.scope.name}.{declared.key}"
            return Expr("invoke", sort, declared.ref, keys)
        found = fragment(declared)
        arguments, result = self._given(found.arguments, node), found.result
        made = Expr("invoke", result.sort, through_module(declared.ref), arguments)
        count = length_of(result, found.steps)
        return made if count is None else Expr("counted", made.sort, count, (made,))

    def _given(self, fields: Sequence[Field], node: ast.Call) -> tuple[Expr, ...]:
        if node.keywords:
            raise self._snippet.fault(node, "a rule passes arguments by position only")
        if len(fields) != len(node.args):
            raise self._wrong_count(node, f"({', '.join(f.name for f in fields)})")
        pairs = zip(fields, node.args, strict=True)
        return tuple(self.value_for(field, argument) for field, argument in pairs)

    def value_for(self, field: Field, node: ast.expr) -> Expr:
        """Check an argument or a cell."""
        found = self.check(node, field.sort)
        self.check_cases(found, field.name, field.cases, node)
        is_plain = not field.cases or self._is_case(found, field.cases)
        return known(found) if is_plain else Expr("call", STR, "given", (found,))

    def _is_case(self, given: Expr, cases: Sequence[str]) -> bool:
        """Whether a type checker will see that this is one of the cases, or several."""
        if given.form in ("if", "list"):
            items = given.args[given.form == "if" :]
            return all(self._is_case(each, cases) for each in items)
        if given.form == "name":
            own = self._names[str(given.value)].cases
            return bool(own) and set(own) <= set(cases)
        return given.form == "literal"

    def check_cases(
        self, given: Expr, owner: str, cases: Sequence[str], node: ast.expr
    ) -> None:
        if given.form in ("if", "list"):
            for each in given.args[given.form == "if" :]:
                self.check_cases(each, owner, cases, node)
        elif cases and given.form == "literal" and given.value not in cases:
            hint = suggestion(str(given.value), cases)
            hint = hint or f"; write one of {', '.join(cases[:12])}"
            raise self._snippet.fault(
                node, f"'{given.value}' is not a case of {owner}{hint}"
            )

    def _build(self, call: OpCall, node: ast.Call) -> Expr:
        self._check_complete(call, node)
        op = call.op
        members = {m.python for m in (*op.operands, *op.attributes)}
        arguments = [self._operand(value, given) for value, given in call.operands]
        for attribute, given in call.attributes:
            arguments.append(_keyword(attribute.python, self._stored(attribute, given)))
        for name, given in call.choices:
            choice = self.check(given, TYPE)
            arguments.append(_keyword(local_name(name, members), choice))
        for result, given in call.results:
            is_many = result.arity == "variadic"
            suffix = "_types" if is_many else "_type"
            own = local_name(result.name + suffix, members)
            name = f"result{suffix}" if len(op.results) == 1 else own
            arguments.append(
                _keyword(name, self.check(given, TYPES if is_many else TYPE))
            )
        return Expr("invoke", "op", call.ref, tuple(arguments))

    def _check_complete(self, call: OpCall, node: ast.Call) -> None:
        op = call.op
        if op.regions or op.successors:
            raise self._snippet.fault(
                node, f"{op.name} has regions or successors; build it in a hook"
            )
        given = {a.name for a, _ in call.attributes} | {n for n, _ in call.choices}
        required = [a.name for a in op.attributes if a.is_required]
        for name in (*required, *(argument for argument, _ in op.choices)):
            if name not in given:
                raise self._snippet.fault(
                    node, f"{op.name} needs the attribute '{name}'; add {name}=..."
                )
        for result in () if call.results else op.results:
            if result.is_one and not op.infers(result):
                raise self._snippet.fault(
                    node,
                    f"the type of '{result.name}' cannot be inferred; "
                    f"write {self._snippet.source(node.func)}[type](...)",
                )

    def _operand(self, operand: Value, node: ast.expr) -> Expr:
        if operand.arity != "optional":
            return self.check(node, OPERAND_SORTS[operand.arity])
        found = self.check(node)
        if found.sort == VALUE:
            return found
        return Expr("call", VALUE, "at_most_one", (self._as(found, VALUES, node),))

    def _stored(self, attribute: Attribute, node: ast.expr) -> Expr:
        binding, found = binding_of(attribute.kind), self.check(node)
        self.check_cases(found, attribute.name, binding.cases, node)
        if binding.sort == ATTRIBUTE or found.sort == ATTRIBUTE:
            # The builder makes a typed attribute from a number, or from lists of them.
            is_plain = attribute.kind.form in ("Typed", "Dense") and not any(
                word in found.sort for word in (VALUE, TYPE, ROW)
            )
            found = found if is_plain else self._as(found, ATTRIBUTE, node)
        elif binding.sort != FLAGS or found.sort not in (STR, list_of(STR)):
            found = self._as(found, binding.sort, node)
        return self._passed(found, attribute, binding.cases)

    def _passed(self, found: Expr, target: Attribute, cases: Sequence[str]) -> Expr:
        """Return a builder's argument. What was absent stays so, if the target may be."""
        if found.form == "if" and not target.is_one:
            test, *branches = found.args
            passed = [self._passed(each, target, cases) for each in branches]
            return Expr("if", found.sort, None, (test, *passed))
        may_lack = not target.is_one and found.form == "name"
        if not may_lack and (not cases or self._is_case(found, cases)):
            return known(found)
        given = Expr("call", found.sort, "given", (found,))
        origin = self._names[str(found.value)].origin if may_lack else None
        if origin is not None:
            name, source = origin
            looks_present = source.default is not None or source.kind.form == "Bool"
            if looks_present and not source.is_one and source.default == target.default:
                return Expr("stored", found.sort, name, (given,))
        return given

    def _result(self, built: Expr, result: Value) -> Expr:
        found = Expr("get", OPERAND_SORTS[result.arity], result.python, (built,))
        is_optional = result.arity == "optional"
        return Expr("call", VALUES, "present", (found,)) if is_optional else found

    def _results(self, built: Expr, op: Op) -> Expr:
        if len(op.results) == 1:
            return self._result(built, op.results[0])
        found = Expr("get", VALUES, "results", (built,))
        is_fixed = all(result.is_one for result in op.results)
        return Expr("counted", VALUES, len(op.results), (found,)) if is_fixed else found

    def _make(self, form: str, sort: str, value: str | None, *args: Expr) -> Expr:
        made = super()._make(form, sort, value, *args)
        if VALUE not in sort or not made.may_be_unknown:
            return made
        # An unknown cannot pick a value, nor say how many ops to build.
        if form == "each":
            body, test, *loops = args
            loops = [replace(p, args=(known(p.args[0]),), may_be_unknown=False) for p in loops]  # fmt: skip
            return Expr(form, sort, value, (body, known(test), *loops))
        return Expr(form, sort, value, tuple(map(known, args)))

    def _IfExp(self, node: ast.IfExp) -> Expr:
        test, then = known(self.check(node.test, BOOL)), self.check(node.body)
        otherwise = self.check(node.orelse, then.sort)
        return self._make("if", then.sort, None, test, then, otherwise)


class RuleReader(Reader):
    checker = RuleChecker

    def checks(self) -> RuleChecker:
        return RuleChecker(self.snippet, self.scope, self._names, self._in_expression)


def length_of(expression: Expr, steps: Sequence[Condition | Let]) -> int | None:
    """Return the length of a list, if the spec alone tells it."""
    lengths: dict[object, int | None] = {}

    def length(each: Expr) -> int | None:
        if each.form == "counted" and isinstance(each.value, int):
            return each.value
        if each.form != "list":
            return lengths.get(each.value) if each.form == "name" else None
        counts = [length(i.args[0]) if i.form == "spread" else 1 for i in each.args]
        return None if None in counts else sum(filter(None, counts))

    for step in steps:
        if isinstance(step, Let):
            lengths[step.name] = length(step.expression)
    return length(expression)
