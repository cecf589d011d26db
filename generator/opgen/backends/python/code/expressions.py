"""Prints checked expressions.

A condition is printed as "may hold": an unknown size passes it. Negation is therefore
pushed down to the comparisons, so that an unknown passes that too.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import assert_never

from opgen.model import expressions as e
from opgen.model import patterns as p
from opgen.model.expressions import Expr
from opgen.model.references import Ref
from opgen.model.sorts import BOOL, INT, INTS, TYPE, ListOf

from .. import names
from ..scopes import Scope
from . import members
from .literals import literal, scalar_type, tuple_of
from .patterns import PatternTests
from .precedence import ATOM, BITS, COMPARE, IF, LEVELS, OR, PRODUCT, SUM, Code, joined

_OPPOSITES = {
    "==": "!=",
    "!=": "==",
    "<": ">=",
    "<=": ">",
    ">": "<=",
    ">=": "<",
    "in": "not in",
}
# Python's own would raise its own errors, or run away.
_CHECKED_OPERATORS = {"//": "floor_div", "%": "remainder", "<<": "shift_left"}
# The functions whose name in `ods` is not the spec's.
_RENAMED = {
    "len": "length",
    "max": "maximum",
    "min": "minimum",
    "range": "span",
    "shape": "sizes_in",
    "shapes": "sizes_in_each",
    "sum": "total",
    "unscaled_shape": "shape",
}
_UNKNOWNS = {INT: "UNKNOWN", INTS: "UNKNOWN_SIZES", BOOL: "MAYBE"}


class Printer:
    """`inner` has the code for names that only this expression binds."""

    def __init__(self, scope: Scope, inner: Mapping[str, str] | None = None) -> None:
        self.scope, self.module, self._inner = scope, scope.module, inner or {}
        self.tests = PatternTests(self)

    def within(self, inner: Mapping[str, str]) -> Printer:
        return Printer(self.scope, {**self._inner, **inner})

    def text(self, node: Expr) -> str:
        return self.code(node).text

    def _listed(self, nodes: Iterable[Expr]) -> str:
        return ", ".join(map(self.text, nodes))

    def _ods(self, function: str, *arguments: str) -> Code:
        return Code(f"{self.module.ods}.{function}({', '.join(arguments)})")

    def _unknown(self, node: Expr) -> str:
        return f"{self.module.ods}.{_UNKNOWNS[node.sort]}"

    def value(self, node: Expr) -> str:
        """Like `text`, but a condition that may hold and may fail gives an unknown."""
        if node.sort == BOOL and node.may_be_unknown and not isinstance(node, e.Call):
            return self._ods("verdict", self.text(node), self.may_fail(node).text).text
        return self.text(node)

    def fails(self, test: Expr) -> Code:
        """Return code that is true if the condition surely does not hold."""
        return self.code(test).negated() if test.may_be_unknown else self.may_fail(test)

    def holds(self, test: Expr) -> Code:
        """Return code that is true if the condition surely holds."""
        return self.may_fail(test).negated() if test.may_be_unknown else self.code(test)

    def may_fail(self, test: Expr) -> Code:
        if isinstance(test, e.Not):
            return self.code(test.operand)
        if isinstance(test, e.Comparison):
            # With a NaN, `not a < b` is not `a >= b`.
            if test.may_be_unknown or test.sign in ("==", "!=", "in"):
                return self._comparison(test, _OPPOSITES[test.sign])
        if isinstance(test, e.Matches) and _reads_subject_once(test.pattern):
            return self.tests.misfit(test.pattern, test.subject)
        if not test.may_be_unknown:
            return self.code(test).negated()
        if isinstance(test, e.Logic | e.Comprehension):
            return self.code(e.negated_parts(test))
        return self._ods("negate", self.text(test))

    def code(self, node: Expr) -> Code:
        match node:
            case e.Constant(value):
                is_negative = not isinstance(value, str) and str(value).startswith("-")
                return Code(literal(value), PRODUCT if is_negative else ATOM)
            case e.Name(name):
                return Code(self._inner.get(name) or self.scope.local(name))
            case e.Call():
                return self._call(node)
            case e.HookCall():
                return self._hook_call(node)
            case e.Arithmetic():
                return self._arithmetic(node)
            case e.Quotient():
                return self._quotient(node)
            case e.Negative(operand):
                return Code(f"-{self.code(operand).at(ATOM)}", PRODUCT)
            case e.Comparison(sign):
                return self._comparison(node, sign)
            case e.Logic():
                return self._logic(node)
            case e.Not(operand):
                return self.may_fail(operand)
            case e.Matches():
                return self._matches(node)
            case e.Conditional():
                return self._conditional(node)
            case e.Items():
                return self._items(node)
            case e.Spread(items):
                return Code(f"*{self.code(items).at(ATOM)}")
            case e.Index(items, index, is_safe):
                if is_safe:
                    return Code(f"{self.code(items).at(ATOM)}[{self.text(index)}]")
                return self._ods("item", self.text(items), self.text(index))
            case e.Slice(items, start, stop, step):
                bounds = (start, stop, step) if step else (start, stop)
                span = ":".join(self.text(bound) if bound else "" for bound in bounds)
                return Code(f"{self.code(items).at(ATOM)}[{span}]")
            case e.Comprehension():
                return self._comprehension(node)
            case e.ScalarType(name):
                return Code(scalar_type(self.module, name))
            case e.MakeShaped(cls, element, sizes):
                parts = self._listed([element, sizes])
                return self._ods("make_shaped", self.module.ref(cls), parts)
            case e.MakeType(cls, parameters):
                return Code(f"{self.module.ref(cls)}({self._listed(parameters)})")
            case e.TypeOf(value):
                return Code(f"{self.code(value).at(ATOM)}.type")
            case e.Part():
                return self._part(node)
            case e.Written():
                return Code(members.written(self.scope, node))
            case e.Access(op):
                return members.access(self.module, self.code(op).at(ATOM), node)
            case e.DefiningOp(value):
                return Code(f"{self.code(value).at(ATOM)}.defining_op")
            case e.IfStored(_, value, place):
                assert place is not None and place.member is not None
                name = literal(place.member.name)
                return self._ods(
                    "if_stored", self.text(place.op), name, self.text(value)
                )
            case e.Build():
                return self._build(node)
            case e.Body():
                return self._body(node)
            case e.Invoke(callee, arguments) if callee.section == "methods":
                return Code(f"self.{names.name_of(callee)}({self._listed(arguments)})")
            case e.Invoke(callee, arguments):
                return Code(f"{self.module.reach(callee)}({self._listed(arguments)})")
            case e.Column(row, columns, name):
                column = names.column_names(columns)[name]
                return Code(f"{self.code(row).at(ATOM)}.{column}")
            case _:
                assert_never(node)

    def _call(self, node: e.Call) -> Code:
        function, arguments = node.function, node.arguments
        if function == "abs" or (function == "len" and not node.may_be_unknown):
            return Code(f"{function}({self._listed(arguments)})")
        if function == "known" and isinstance(arguments[0], e.Not):
            return self._ods("known", self.value(arguments[0].operand)).negated()
        if function == "known":
            return self._ods("known", self.value(arguments[0]))
        if function in ("min", "max") and self.scope.role == "rewrite":
            items = arguments[0]
            if isinstance(items, e.Items) and _are_several_known(items):
                # Python's own keep the type of a float.
                return Code(f"{function}({self._listed(items.items)})")
        return self._ods(_RENAMED.get(function, function), self._listed(arguments))

    def _hook_call(self, node: e.HookCall) -> Code:
        call = f"{self.module.hook(node.function)}({self._listed(node.arguments)})"
        if not node.may_be_unknown:
            return Code(call)
        vague = (self.text(each) for each in node.arguments if each.may_be_unknown)
        is_known = self._ods("is_known", tuple_of(vague)).text
        return Code(f"({call} if {is_known} else {self._unknown(node)})")

    def _arithmetic(self, node: e.Arithmetic) -> Code:
        if function := _CHECKED_OPERATORS.get(node.operator):
            return self._ods(function, self.text(node.left), self.text(node.right))
        level = LEVELS[node.operator]
        left = self.code(node.left).at(SUM if level == BITS else level)
        return Code(
            f"{left} {node.operator} {self.code(node.right).at(level + 1)}", level
        )

    def _quotient(self, node: e.Quotient) -> Code:
        return self._ods(
            "divide",
            self._listed([node.left, node.right]),
            literal(node.subject or "a size"),
            literal(" ".join(cause.name for cause in node.causes)),
            tuple_of(map(self.text, node.causes)),
        )

    def _comparison(self, node: e.Comparison, sign: str) -> Code:
        left, right = self.code(node.left).at(BITS), self.code(node.right).at(BITS)
        if node.left.sort == TYPE:
            sign = {"==": "is", "!=": "is not"}.get(sign, sign)
        on_lists = sign == "not in" or (
            sign == "!=" and isinstance(node.left.sort, ListOf)
        )
        if on_lists and node.may_be_unknown:
            is_known = self._ods("is_known", tuple_of([left, right])).text
            return Code(f"not {is_known} or {left} {sign} {right}", OR)
        return Code(f"{left} {sign} {right}", COMPARE)

    def _logic(self, node: e.Logic) -> Code:
        parts = [self.code(node.operands[0])]
        for before, test in pairwise(node.operands):
            if node.operator == "and" and _continues(before, test):
                assert isinstance(test, e.Comparison)
                right = self.code(test.right).at(BITS)
                parts[-1] = Code(f"{parts[-1].text} {test.sign} {right}", COMPARE)
            else:
                parts.append(self.code(test))
        return joined(node.operator, parts)

    def _matches(self, node: e.Matches) -> Code:
        is_simple = isinstance(node.pattern, p.Instance) or _reads_subject_once(
            node.pattern
        )
        if is_simple or _is_place(node.subject):
            return self.tests.fit(node.pattern, node.subject)
        # The subject is worked out once, and a type checker can narrow it.
        each = self.scope.fresh("each")
        tests = self.within({"each#": each}).tests
        test = tests.fit(node.pattern, e.Name("each#", sort=TYPE)).text
        return Code(f"any({test} for {each} in [{self.text(node.subject)}])")

    def _conditional(self, node: e.Conditional) -> Code:
        test, then = node.test, self.code(node.then).at(OR)
        otherwise = self.code(node.otherwise)
        if not test.may_be_unknown:
            return Code(f"{then} if {self.code(test).at(OR)} else {otherwise.text}", IF)
        unsure = (
            f"{otherwise.at(OR)} if {self.fails(test).text} else {self._unknown(node)}"
        )
        return Code(f"{then} if {self.holds(test).text} else {unsure}", IF)

    def _items(self, node: e.Items) -> Code:
        spreads = [item.items for item in node.items if isinstance(item, e.Spread)]
        if len(spreads) == len(node.items) == 1:
            return Code(self.code(spreads[0]).at(ATOM))
        items = tuple_of(map(self.text, node.items))
        vague = [self.text(each) for each in spreads if each.may_be_unknown]
        return self._ods("listed", items, *vague) if vague else Code(items)

    def _comprehension(self, node: e.Comprehension) -> Code:
        loops = {name: self.scope.fresh(name) for name, _ in node.loops}
        sources = [self.code(source).at(OR) for _, source in node.loops]
        source = (
            sources[0]
            if len(loops) == 1
            else f"zip({', '.join(sources)}, strict=False)"
        )
        loop, inner = f"for {', '.join(loops.values())} in {source}", self.within(loops)
        text, test = f"{inner.text(node.body)} {loop}", node.test
        if test is not None:
            kept = inner.holds(test) if node.result == "all" else inner.code(test)
            text += f" if {kept.at(OR)}"
        pairs = zip(sources, node.loops, strict=True)
        vague = [code for code, (_, items) in pairs if items.may_be_unknown]
        if node.result == "all" or (node.result == "any" and not vague):
            return Code(f"{node.result}({text})")
        if node.result == "any":
            unknown = f"{self.module.ods}.UNKNOWN_SIZES"
            lacks = [Code(f"{code} is {unknown}", COMPARE) for code in vague]
            return joined("or", [*lacks, Code(f"any({text})")])
        if test is not None and test.may_be_unknown and node.sort == INTS:
            # If it is not known which elements are kept, nor is the length.
            is_known = self._ods("is_known", f"tuple({inner.value(test)} {loop})").text
            vague.append(f"() if {is_known} else {self._unknown(node)}")
        return (
            self._ods("listed", f"({text})", *vague)
            if vague
            else Code(f"tuple({text})")
        )

    def _part(self, node: e.Part) -> Code:
        owner, cls = self.code(node.subject), node.cls
        if not node.is_safe:
            owner = self._ods(
                "instance", '"the type"', owner.text, self.module.ref(cls)
            )
        name = names.member_name(node.name, cls) if isinstance(cls, Ref) else node.name
        return Code(f"{owner.at(ATOM)}.{name}")

    def _build(self, node: e.Build) -> Code:
        cls, keywords = self.module.reach(node.op.ref), names.type_arguments(node.op)
        named = [(names.accessor(attribute), x) for attribute, x in node.attributes]
        named += [(keywords[argument], x) for argument, x in node.choices]
        named += [(keywords[result], x) for result, x in node.result_types]
        named += [(names.accessor(successor), x) for successor, x in node.successors]
        arguments = [self.text(operand) for operand in node.operands]
        arguments += [f"{name}={self.text(value)}" for name, value in named]
        op = f"{cls}({', '.join(arguments)})"
        if not node.regions:
            return Code(op)
        contents = (self.text(x) if x else "None" for _, x in node.regions)
        return self._ods("with_regions", op, *contents)

    def _body(self, node: e.Body) -> Code:
        own = {n: self.scope.fresh(n) for n in (*node.parameters, node.rest) if n}
        head = [own[name] for name in node.parameters]
        if node.rest:
            head.append(f"*{own[node.rest]}")
        built = [self.within(own).text(each) for each in node.built]
        result = built[0] if len(built) == 1 else tuple_of(built)
        arguments = [f"lambda {', '.join(head)}: {result}"]
        if node.types:
            arguments.append(tuple_of(map(self.text, node.types)))
        if node.rest:
            arguments.append("has_rest=True")
        return self._ods("Body", *arguments)


def _reads_subject_once(pattern: p.Pattern) -> bool:
    parts = pattern.parts if isinstance(pattern, p.Either) else (pattern,)
    return isinstance(pattern, p.InSet) or all(isinstance(x, p.Exact) for x in parts)


def _is_place(node: Expr) -> bool:
    if isinstance(node, e.TypeOf):
        return _is_place(node.value)
    return isinstance(node, e.Name)


def _are_several_known(node: e.Items) -> bool:
    has_spread = any(isinstance(item, e.Spread) for item in node.items)
    return len(node.items) > 1 and not has_spread and not node.may_be_unknown


def _continues(first: Expr, second: Expr) -> bool:
    """Whether two tests are the links of `a < b < c`."""
    return (
        isinstance(first, e.Comparison)
        and isinstance(second, e.Comparison)
        and {first.sign, second.sign} <= {"<", "<="}
        and first.right == second.left
    )
