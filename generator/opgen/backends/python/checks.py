"""Writes an op's `_check`, which both verifies it and infers its result types."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from opgen.model import expressions as terms
from opgen.model.entries import (
    Attribute,
    Condition,
    Kind,
    Let,
    Match,
    Op,
    Overloads,
    Plain,
    Region,
    Value,
)
from opgen.model.expressions import Pattern
from opgen.spec.entries.variables import hint_for, mentioned_names
from opgen.spec.terms.kinds import binding_of

from .context import Context
from .expressions import Compiler
from .matcher import Matcher
from .names import rule_name
from .source import Body, Method, literal, tuple_of

_BLOCK_COUNTS = {"one": "1, 1", "at_most_one": "0, 1", "at_least_one": "1, None"}
# The kinds whose plain values say less than their attributes.
_CARRIED = ("Integer", "Float", "Number", "DenseInts", "Str")
_ABSENT = {
    terms.INT: "ods.UNKNOWN",
    terms.INTS: "ods.UNKNOWN_SIZES",
    terms.STR: '""',
    terms.BOOL: "False",
}


def read_attribute(attribute: Attribute, owner: str = "self") -> str:
    """Return the code for an attribute or a parameter as rules see it."""
    code, sort = f"{owner}.{attribute.python}", binding_of(attribute.kind).sort
    if attribute.kind.form == "Shape":
        return f"ods.sizes_of({code})"
    if (
        attribute.is_one
        or attribute.default is not None
        or attribute.is_unit
        or sort not in _ABSENT
    ):
        return code
    return f"{_ABSENT[sort]} if {code} is None else {code}"


def carry_attribute(attribute: Attribute, owner: str) -> str:
    """Like `read_attribute`, for a rewrite, which may pass the value on."""
    if attribute.kind.innermost.form not in _CARRIED:
        return read_attribute(attribute, owner)
    arguments = [owner, literal(attribute.name)]
    sort = binding_of(attribute.kind).sort
    if not attribute.is_one and attribute.default is None and sort in _ABSENT:
        arguments.append(_ABSENT[sort])
    return f"ods.read({', '.join(arguments)})"


def write_condition(condition: Condition, matcher: Matcher) -> None:
    names = dict.fromkeys(condition.expression.names())
    shown = "".join(
        f", {name}={matcher.names[name]}"
        for name in names
        if name.isidentifier() and name != "__debug__"
    )
    message = condition.message or f"needs {condition.text}"
    matcher.body.refuse(
        matcher.compiler.fails(condition.expression),
        f"ods.unmet({literal(message)}{shown})",
    )


def overload_table(table: Overloads, context: Context) -> str:
    compiler = Compiler(context, {}, context.locals())

    def choice(cell: Pattern | Plain, is_chosen: bool) -> list[str]:
        if not isinstance(cell, Pattern):
            return [literal(cell)]
        built = [each.built() for each in cell.choices()]
        definite = [compiler.code(each) for each in built if each is not None]
        if len(definite) == len(built):
            return definite
        test = f"ods.TypeSet({literal(cell.text)}, lambda type: {compiler.test(cell, 'type')})"
        return [*definite[:is_chosen], test]

    rows = []
    for row in table.rows:
        pairs = zip(table.columns, row, strict=True)
        cells = [
            [c for each in cell for c in choice(each, name in table.chosen)]
            for name, cell in pairs
        ]
        patterns = [each for cell in row for each in cell if isinstance(each, Pattern)]
        built = [
            b
            for pattern in patterns
            for each in pattern.choices()
            if (b := each.built())
        ]
        rows.append(
            "lambda: " * any(each.form != "exact" for each in built)
            + f"[{', '.join(c[0] if len(c) == 1 else tuple_of(c) if c else 'None' for c in cells)}]"
        )
    return (
        f"ods.Overloads([{', '.join(map(literal, table.columns))}], {', '.join(rows)})"
    )


def check_method(op: Op, context: Context) -> Method | None:
    return _Writer(op, context).method()


class _Writer:
    def __init__(self, op: Op, context: Context) -> None:
        members = (*op.operands, *op.results, *op.attributes)
        self._op, self._body = op, Body()
        self._matcher = Matcher(
            context, self._body, context.locals(*(m.python for m in members))
        )
        self._compiler = self._matcher.compiler
        self._matcher.names.update({rule_name(m.name): m.python for m in members})

    def method(self) -> Method | None:
        op, body, matcher = self._op, self._body, self._matcher
        for field, values in (("operands", op.operands), ("results", op.results)):
            if values and all(value.is_one for value in values):
                body.let(
                    ", ".join(v.python for v in values) + "," * (len(values) == 1),
                    f"self.{field}",
                )
            for value in values if not all(v.is_one for v in values) else ():
                self._read_value(value)
        for attribute in op.attributes:
            if attribute.kind.pattern is None:
                body.let(attribute.python, read_attribute(attribute))
        for value in op.operands:
            if value.sizes is not None:
                body.add(f"ods.check_groups(self, {literal(value.python)})")
        arguments = ""
        for argument, variable in op.choices:
            local = matcher.locals.fresh(argument)
            arguments += f", {local}: ir.Type | None = None"
            result, given = self._given(variable)
            body.let(
                matcher.bind(variable, result),
                f"ods.chosen({literal(result)}, {local}, {given})",
            )
        for step in op.steps:
            if isinstance(step, Match):
                self._match(step)
            elif isinstance(step, Overloads):
                self._overloads(step)
            elif isinstance(step, Condition):
                write_condition(step, matcher)
            else:
                self._let(step)
        lines = body.lines()
        return Method(f"_check(self{arguments}) -> None", lines) if lines else None

    def _read_value(self, value: Value) -> None:
        code = f"self.{value.python}"
        self._body.let(
            value.python, f"ods.present({code})" if value.arity == "optional" else code
        )

    def _given(self, variable: str) -> tuple[str, str]:
        """Return the result that shows a variable, and code that is None while inferring."""
        hint = hint_for(variable, self._op.results)
        if hint is None:
            return variable, "None"
        return (
            hint[0].name,
            f"ods.given_{'element' if hint[1] else 'type'}({hint[0].python})",
        )

    def _let(self, step: Let) -> None:
        self._compiler.subject = step.name
        code = self._compiler.value(step.expression)
        self._compiler.subject = ""
        self._compiler.note_sources(step.name, step.expression)
        self._body.let(
            self._matcher.bind(step.name, step.text), code, checks=code.endswith(")")
        )

    def _overloads(self, table: Overloads) -> None:
        matcher = self._matcher
        names = matcher.names | {
            rule_name(a.name): f"ods.attribute_of(self, {literal(a.name)})"
            for a in self._op.attributes
            if a.kind.form in ("Float", "Number")
        }
        given = [
            self._given(c)[1] if c in table.chosen else names[c] for c in table.columns
        ]
        key = ", ".join(given) + "," * (len(given) == 1)
        if not table.chosen:
            self._body.add(f"self._overloads.check({', '.join(given)})")
            return
        targets = [
            matcher.bind(c, "the overload") if c in table.chosen else "_"
            for c in table.columns
        ]
        self._body.let(
            ", ".join(targets) + "," * (len(targets) == 1),
            f"self._overloads[{key}]",
            checks=True,
        )

    def _match(self, step: Match) -> None:
        member = step.member
        if isinstance(member, Attribute):
            self._attribute(member)
        elif isinstance(member, Region):
            self._region(member)
        elif member.types is not None:
            self._body.add(
                f"ods.expect_all({literal(member.name)}, {member.python}, {self._compiler.code(member.types)})"
            )
            if member.is_result:
                self._read_value(member)
        elif not member.is_one:
            self._several(member)
        else:
            self._single(member, step)

    @contextmanager
    def _scoped(self, head: str) -> Iterator[None]:
        """A block that may not run, so what it binds is gone behind it."""
        names = self._matcher.names
        before = dict(names)
        with self._body.block(head):
            yield
        names.clear()
        names.update(before)

    def _attribute(self, attribute: Attribute) -> None:
        kind, matcher, name = attribute.kind, self._matcher, literal(attribute.name)
        if kind.parts is not None:
            matcher.unpack(kind.parts, attribute.python, attribute.name)
        if kind.form in ("Number", "Typed", "Dense") or kind.pattern is not None:
            pattern = kind.pattern or Pattern("any", "_")
            variables = [
                part.name for part in pattern.conjuncts() if part.form == "variable"
            ]
            built = next(
                (
                    b
                    for p in pattern.conjuncts()
                    if matcher.is_bound(p) and (b := p.built())
                ),
                None,
            )
            hint = (
                self._compiler.code(built)
                if built
                else self._given(variables[0])[1] if variables else "None"
            )
            local = matcher.locals.fresh(f"{attribute.name}_type")
            with (
                nullcontext()
                if attribute.is_one
                else self._scoped(f"if {name} in self.properties")
            ):
                hint = "" if hint == "None" or kind.form == "Type" else f", {hint}"
                self._body.let(
                    local,
                    f"ods.attribute_type(self, {name}{hint})",
                    checks=kind.form != "Type",
                )
                matcher.match(
                    pattern, local, attribute.name, f"the type of {attribute.name}"
                )
            self._body.let(attribute.python, read_attribute(attribute))
        elif (inner := _element_pattern(kind)) is not None:
            each = matcher.locals.fresh("each")
            with self._scoped(
                f"for {each} in ods.types_in(self.properties.get({name}))"
            ):
                matcher.match(
                    inner, each, attribute.name, f"each type in {attribute.name}"
                )

    def _several(self, value: Value) -> None:
        matcher, name = self._matcher, value.name
        items = f"ods.flat({value.python})" if value.arity == "groups" else value.python
        if value.is_result and value.arity == "variadic":
            self._body.refuse(
                f"ods.PENDING in ods.types({items})", f"ods.needs_type({literal(name)})"
            )
        is_binding = (
            value.arity == "variadic" and not value.is_result and self._is_shared(value)
        )
        with (
            nullcontext()
            if is_binding or matcher.is_bound(value.pattern)
            else self._scoped(f"if {items}")
        ):
            if not matcher.is_bound(value.pattern):
                head = matcher.locals.fresh("first")
                self._body.let(
                    head, f"ods.first({literal(name)}, {items})", checks=True
                )
                matcher.match(value.pattern, head, f"{name}[0]")
            each = matcher.locals.fresh("each")
            with self._scoped(f"for {each} in {items}"):
                matcher.match(value.pattern, f"{each}.type", name)

    def _is_shared(self, value: Value) -> bool:
        """Whether another rule may need a name that the value's pattern binds."""
        others = [s for s in self._op.steps if getattr(s, "member", None) is not value]
        names = {name for step in others for name in mentioned_names(step)}
        return not names.isdisjoint(value.pattern.variables())

    def _single(self, value: Value, step: Match) -> None:
        matcher, body, local, name = (
            self._matcher,
            self._body,
            value.python,
            literal(value.name),
        )
        if value.is_result and step.inferred is None:
            body.refuse(f"{local}.type is ods.PENDING", f"ods.needs_type({name})")
        parts = sorted(
            value.pattern.conjuncts(),
            key=lambda p: (p is not step.inferred_by, not p.variables()),
        )
        for part in parts:
            built = part.built() if matcher.is_bound(part) else None
            is_inferring = part is step.inferred_by
            if (
                built is not None
                and part.form == "shaped"
                and (is_inferring or _is_literal(part))
            ):
                self._expect_shaped(value, part, refines=is_inferring)
            elif (
                built is not None
                and is_inferring
                and not (part.form == "parametric" and part.variables())
            ):
                wanted = self._compiler.code(built)
                with (
                    body.block(f"if {local}.type is not {wanted}")
                    if "(" not in wanted
                    else nullcontext()
                ):
                    body.add(f"ods.expect({name}, {local}, {wanted})")
            else:
                if built is not None and is_inferring:
                    with body.block(f"if {local}.type is ods.PENDING"):
                        body.add(f"{local}.type = {self._compiler.code(built)}")
                matcher.match(part, f"{local}.type", value.name)

    def _expect_shaped(self, value: Value, pattern: Pattern, refines: bool) -> None:
        built = pattern.built()
        assert built is not None and pattern.ref is not None
        parts = ", ".join(
            map(self._compiler.code, built.args)
        ) + ", static=True" * _is_literal(pattern)
        expect = "ods.expect_scaled" if pattern.may_scale else "ods.expect_shaped"
        code = f"{expect}({literal(value.name)}, {value.python}, {self._matcher.context.ref(pattern.ref)}, {parts})"
        sizes = pattern.parts[1].parts
        targets = [
            self._matcher.names[s.name] if s.form == "variable" else "_" for s in sizes
        ]
        if (
            refines
            and set(targets) - {"_"}
            and all(size.form != "spread" for size in sizes)
        ):
            self._body.let(
                ", ".join(targets) + "," * (len(targets) == 1), code, checks=True
            )
        else:
            self._body.add(code)

    def _region(self, region: Region) -> None:
        name, code = literal(region.name), f"self.{region.python}"
        each = code if region.is_one else self._matcher.locals.fresh("region")
        with (
            nullcontext()
            if region.is_one
            else self._body.block(f"for {each} in {code}")
        ):
            if region.blocks != "any":
                self._body.add(
                    f"ods.block_count({name}, {each}, {_BLOCK_COUNTS[region.blocks]})"
                )
            if region.arguments is not None:
                self._body.add(
                    f"ods.entry_arguments({name}, {each}, {self._compiler.code(region.arguments)})"
                )


def _is_literal(pattern: Pattern) -> bool:
    sizes = pattern.parts[1].parts
    return all(
        size.expression is not None and size.expression.form == "literal"
        for size in sizes
    )


def _element_pattern(kind: Kind) -> Pattern | None:
    return kind.pattern or (_element_pattern(kind.element) if kind.element else None)
