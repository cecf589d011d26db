"""Writes rewrite rules and fragments as functions that call the generated builders."""

from __future__ import annotations

from collections.abc import Iterator

from opgen.model import expressions as terms
from opgen.model.entries import Attribute, Value
from opgen.model.expressions import Pattern
from opgen.model.rewrites import Fragment, OpPattern, Rule, RuleSet, ValuePattern

from ..rendering import render_template
from .checks import carry_attribute
from .context import Context
from .expressions import list_items
from .names import snake_case
from .rule_expressions import FunctionWriter, annotation, reach
from .source import Locals, docstring, list_of, literal

_DECLINE = "return None"


def function_text(signature: str, summary: str, writer: FunctionWriter) -> str:
    return render_template(
        "python/function.py.j2",
        signature=signature,
        doc=summary and docstring(summary, indent=4),
        lines=writer.body.lines(),
    )


def fragment_text(fragment: Fragment, context: Context) -> str:
    writer = FunctionWriter(context, fragment.arguments)
    name = fragment.ref.name
    writer.steps(
        fragment.steps, f"raise ir.NoAnswer({literal(f'{name} does not apply')})"
    )
    writer.body.add(f"return {writer.compiler.code(fragment.result)}")
    returns = annotation(fragment.result.sort, context)
    signature = f"{name}({writer.parameters(fragment.arguments)}) -> {returns}"
    return function_text(signature, fragment.summary, writer)


def rule_set_texts(rules: RuleSet, context: Context, taken: set[str]) -> Iterator[str]:
    """Yield a function for each rule, then the set. `taken` has the module's functions."""
    entries = [literal(rules.name)]
    for rule in rules.rules:
        function = "_apply_" + Locals(()).fresh(rule.name)
        while function in taken:
            function += "_"
        taken.add(function)
        yield _RuleWriter(context).text(rule, function)
        parts = literal(rule.name), literal(rule.match.op.name), function
        entries.append(f"ods.Rule({', '.join(parts)}, benefit={rule.benefit})")
    about = f"\n{docstring(rules.summary)}" * bool(rules.summary)
    yield f"{rules.ref.name} = ods.RuleSet({', '.join(entries)}){about}"


class _RuleWriter(FunctionWriter):
    def text(self, rule: Rule, function: str) -> str:
        root = self.locals.fresh("op")
        self._op(rule.match, root)
        self.steps(rule.steps, _DECLINE)
        values = (
            "*" * (each.sort == terms.VALUES) + self.compiler.code(each)
            for each in rule.replacements
        )
        self.body.add(f"return {list_of(values)}")
        cls = reach(rule.match.ref, self.context)
        signature = f"{function}({root}: {cls}) -> list[ir.Value] | None"
        return function_text(signature, rule.summary, self)

    def _decline(self, condition: str) -> None:
        with self.body.block(f"if {condition}"):
            self.body.add(_DECLINE)

    def _local(self, wish: str, code: str) -> str:
        if code.isidentifier():
            return code
        local = self.locals.fresh(wish)
        self.body.let(local, code)
        return local

    def _op(self, pattern: OpPattern, op: str) -> None:
        for result, wanted in pattern.results:
            code = _read(op, result)
            types = f"{code}.type" if result.is_one else f"ods.types({code})"
            self._match(wanted, types, f"{result.name}_type")
        for operand, value in pattern.operands:
            self._value(value, _read(op, operand), operand.name)
        for attribute, wanted in pattern.attributes:
            self._attribute(attribute, wanted, op)

    def _attribute(self, attribute: Attribute, wanted: Pattern, op: str) -> None:
        code = carry_attribute(attribute, op)
        if wanted.form == "variable":
            # The op and the attribute that a `stored` expression asks about.
            place = f"{op}, {literal(attribute.name)}"
            self.names.setdefault(f"${wanted.name}", place)
        if wanted.form != "variable" and " " in code:
            if wanted.sort == terms.STR and '""' not in wanted.text:
                code = f"{op}.{attribute.python}"
            else:
                code = self._local(attribute.name, code)
        self._match(wanted, code, attribute.name)

    def _value(self, pattern: ValuePattern, code: str, wish: str) -> None:
        if pattern.name in self.names:
            self._decline(f"{code} != {self.names[pattern.name]}")
        elif pattern.name:
            code = self.bind(pattern.name, code)
        if pattern.type is not None:
            self._match(pattern.type, f"{code}.type", f"{pattern.name or wish}_type")
        if pattern.items is not None:
            code = self._local(wish, code)
            self._decline(f"len({code}) != {len(pattern.items)}")
            for index, item in enumerate(pattern.items):
                self._value(item, f"{code}[{index}]", wish)
        if pattern.source is not None and pattern.result is not None:
            source, result = pattern.source, pattern.result
            op = self._local(snake_case(source.op.ref.name), f"{code}.defining_op")
            self._decline(f"not isinstance({op}, {reach(source.ref, self.context)})")
            if len(source.op.results) > 1:
                sign = "is not" if result.is_one else "not in"
                self._decline(f"{code} {sign} {_read(op, result)}")
            self._op(source, op)

    def _match(self, pattern: Pattern, subject: str, wish: str) -> None:
        """Bind the pattern's new names, and decline the op if it does not fit."""
        form, parts = pattern.form, pattern.parts
        if form == "any":
            return
        if all(name in self.names for name in pattern.variables()):
            if form not in ("exact", "set", "variable", "computed"):
                subject = self._local(wish, subject)
            elif " " in subject:
                subject = f"({subject})"
            self._decline(self.compiler.fails_test(pattern, subject))
        elif form == "variable":
            self.bind(pattern.name, subject)
        elif form == "both":
            for part in parts:
                self._match(part, subject, wish)
                subject = self.names[part.name] if part.form == "variable" else subject
        elif form == "list":
            self._list(pattern, self._local(wish, subject), wish)
        else:
            self._structure(pattern, self._local(wish, subject), wish)

    def _list(self, pattern: Pattern, subject: str, wish: str) -> None:
        has_spread = any(part.form == "spread" for part in pattern.parts)
        count = len(pattern.parts) - has_spread
        if count:
            self._decline(f"len({subject}) {'<' if has_spread else '!='} {count}")
        for part, code in list_items(pattern, subject):
            self._match(part, code, wish)

    def _structure(self, pattern: Pattern, subject: str, wish: str) -> None:
        assert pattern.ref is not None
        self._decline(f"not isinstance({subject}, {self.context.ref(pattern.ref)})")
        if pattern.form == "parametric":
            for field in pattern.parts:
                self._match(field.parts[0], f"{subject}.{field.name}", field.name)
            return
        self._match(pattern.parts[0], f"{subject}.element", "element")
        for sizes in pattern.parts[1:]:
            self._decline(f"{subject}.rank is None")
            self._match(sizes, f"ods.sizes_in({subject})", "sizes")


def _read(op: str, value: Value) -> str:
    code = f"{op}.{value.python}"
    return f"ods.present({code})" if value.arity == "optional" else code
