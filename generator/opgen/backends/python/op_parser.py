"""Compiles an op's assembly format to its `_parse` method."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from opgen.model.entries import (
    Attribute,
    Element,
    Format,
    Member,
    Op,
    Region,
    Successor,
    Value,
)
from opgen.plan.syntax.ends import op_tail
from opgen.spec.formats.groups import members_of, unit_flags
from opgen.spec.formats.lookahead import stripped_class

from .context import Context
from .expressions import Compiler
from .kinds import kind_object
from .source import Body, Method, list_of, literal

_READERS = {"one": "p.operand()", "optional": "p.optional_operand()", "variadic": "p.operands()",
            "groups": "ods.parse_groups(p, p.operands)"}  # fmt: skip
_TYPE_READERS = {"one": "p.type()", "optional": "[p.type()] if p.at_type() else []",
                 "variadic": "p.optional_types()", "groups": "ods.parse_groups(p, p.optional_types)"}  # fmt: skip


# Whether a custom directive has read something, if its slot's truth does not tell.
_TESTS = {"ir.Region": ".blocks", "ir.Attribute | None": " is not None"}


def computed_sizes(op: Op, format: Format) -> list[str]:
    """Return the size attributes that follow from the text, so it need not state them."""
    forms = {element.form for element in format.elements}
    targets = {child.form for element in format.walk() for child in element.children}
    names = ["operandSegmentSizes"] * (
        op.has_operand_segments and "operands" not in forms
    )
    names += ["resultSegmentSizes"] * (
        op.has_result_segments and "results" not in targets
    )
    return list(
        dict.fromkeys([*names, *(value.sizes for value in op.operands if value.sizes)])
    )


def slot_annotation(element: Element) -> str:
    """Return the type of what the parser holds for a variable or a `type` directive."""
    member = element.children[0].member if element.form == "type" else element.member
    if element.form == "attr-dict":
        return "dict[str, ir.Attribute]"
    if isinstance(member, Attribute):
        return "ir.Attribute" if member.is_required else "ir.Attribute | None"
    item = (
        "ir.Region"
        if isinstance(member, Region)
        else "ir.Block" if isinstance(member, Successor) else "ir.Use"
    )
    item = "ir.Type" if element.form == "type" else item
    arity = "variadic" if member is None else member.arity
    return {"one": "{}", "groups": "list[list[{}]]"}.get(arity, "list[{}]").format(item)


def parse_method(op: Op, context: Context) -> Method | None:
    if hook := op.hook("parse"):
        lines = [f"op: ir.Operation = {context.hook(hook.ref)}(p, cls)", "return op"]
    elif op.format is not None:
        lines = _Parser(op, op.format, context).lines()
    else:
        return None
    return Method(
        "_parse(cls, p: ir.Parser) -> ir.Operation", lines, is_classmethod=True
    )


class _Parser:
    def __init__(self, op: Op, format: Format, context: Context) -> None:
        self._op, self._format, self._context = op, format, context
        self._body = Body()
        members = (*op.operands, *op.attributes, *op.regions, *op.successors)
        self._locals = context.locals(*(member.python for member in members))
        # The locals for types, by member name, and for directives, by `(name)`.
        self._slots: dict[str, str] = {}
        self._flags = unit_flags(format)
        self._open_ends = op_tail(op, format).guarded

    def lines(self) -> list[str]:
        for element in self._format.elements:
            if element.form in ("group", "oilist"):
                self._declare_absent(element)
        self._sequence(self._format.elements)
        self._create()
        return self._body.lines()

    def _slot(self, key: str, wish: str) -> str:
        if key not in self._slots:
            self._slots[key] = self._locals.fresh(wish)
        return self._slots[key]

    def _types_slot(self, target: Element) -> str:
        if target.member is None:
            return self._slot(f"({target.form})", f"{target.form[:-1]}_type_list")
        return self._slot(
            target.member.name,
            f"{target.member.name}_type{'s' * (not target.member.is_one)}",
        )

    def _target(self, element: Element) -> str:
        if element.form == "type":
            return self._types_slot(element.children[0])
        return (
            element.member.python
            if element.member
            else self._slot("attr-dict", "attributes")
        )

    def _declare_absent(self, element: Element) -> None:
        if element.form in ("type", "functional-type"):
            for target in element.children:
                slot = Element("type", element.location, children=(target,))
                self._body.add(f"{self._target(slot)}: {slot_annotation(slot)} = []")
        elif isinstance(element.member, Region) and element.member.is_one:
            self._body.add(f"{element.member.python} = ir.Region()")
        elif isinstance(member := element.member, Attribute):
            absent = "ir.ArrayAttr([])" if member.is_required else "None"
            self._body.add(f"{member.python}: {slot_annotation(element)} = {absent}")
        elif element.member is not None:
            self._body.add(f"{element.member.python}: {slot_annotation(element)} = []")
        elif element.form != "ref":
            for child in (*element.children, *element.otherwise):
                self._declare_absent(child)

    def _sequence(self, elements: Sequence[Element]) -> None:
        real = [element for element in elements if element.form != "space"]
        for is_literal, run in groupby(
            real, key=lambda element: element.form == "literal"
        ):
            if is_literal:
                self._body.add(
                    f"p.expect({literal(' '.join(element.text for element in run))})"
                )
                continue
            for element in run:
                if element.member is not None and element.member.name in self._flags:
                    self._body.add(f"{element.member.python} = ods.UNIT_ATTR")
                else:
                    self._element(element)

    def _element(self, element: Element) -> None:
        form, body = element.form, self._body
        if element.member is not None:
            code = self._reader(element, element.member)
            body.add(f"{element.member.python} = {self._unless_ended(element, code)}")
        elif form == "type":
            code = self._unless_ended(element, self._type_reader(element))
            body.add(f"{self._target(element)} = {code}")
        elif form == "functional-type":
            self._functional_type(element)
        elif form in ("attr-dict", "attr-dict-with-keyword"):
            code = self._unless_ended(element, f"p.{form.replace('-', '_')}()")
            body.add(f"{self._target(element)} = {code}")
        elif form in ("operands", "regions", "successors"):
            code = self._unless_ended(element, f"p.{form}()")
            body.add(f"{self._slot(form + '!', form)} = {code}")
        elif form == "prop-dict":
            body.add(f"{self._slot('prop-dict', 'properties')} = p.prop_dict(cls)")
        elif form == "function-signature":
            body.add(
                f"{self._slot('function-signature', 'signature')} = ods.parse_signature(p)"
            )
        elif form == "group":
            self._group(element)
        elif form == "oilist":
            self._oilist(element)
        elif form == "custom":
            self._custom(element)

    def _unless_ended(self, element: Element, code: str) -> str:
        """An optional part at the end of a format must leave the next op alone."""
        if element not in self._open_ends:
            return code
        absent = "{}" if element.form == "attr-dict-with-keyword" else "[]"
        member = element.member
        if isinstance(member, Attribute):
            absent = "ir.ArrayAttr([])" if self._is_sure(element, member) else "None"
        return f"{absent} if ods.at_end(p) else {code}"

    def _is_sure(self, element: Element, attribute: Attribute) -> bool:
        return attribute.is_one or attribute.default is not None or element.is_anchor

    def _reader(self, element: Element, member: Member) -> str:
        if isinstance(member, Attribute):
            kind = kind_object(member.kind, self._context)
            code = (
                f"{kind}.parse_qualified(p)"
                if element.is_qualified
                else f"{kind}.parse(p)"
            )
            return (
                code
                if self._is_sure(element, member)
                else f"{code} if {self._guard(element)} else None"
            )
        if isinstance(member, Region):
            if "function-signature" in self._slots and member is self._op.regions[0]:
                return f"ods.parse_body(p, {self._slots['function-signature']})"
            return "p.region()" if member.is_one else "p.regions()"
        if isinstance(member, Successor):
            return "p.successor()" if member.is_one else "p.successors()"
        return _READERS[member.arity]

    def _type_reader(self, element: Element) -> str:
        member = element.children[0].member
        if member is not None and member.is_one and (ref := stripped_class(element)):
            return f"ods.parse_stripped(p, {self._context.ref(ref)})"
        return _TYPE_READERS["variadic" if member is None else member.arity]

    def _functional_type(self, element: Element) -> None:
        whole = self._locals.fresh("function")
        self._body.add(f"{whole} = p.function_type()")
        for target, side in zip(element.children, ("inputs", "results"), strict=True):
            code = f"list({whole}.{side})"
            if target.member is not None and target.member.is_one:
                code = f'ods.exactly("the {side}", {whole}.{side}, 1)[0]'
            self._body.add(f"{self._types_slot(target)} = {code}")

    def _guard(self, element: Element) -> str:
        """Return code for whether the element comes next."""
        member = element.member
        if element.form == "type":
            is_groups = (
                element.children[0].member
                and element.children[0].member.arity == "groups"
            )
            return 'p.at("(")' if is_groups else "p.at_type()"
        if isinstance(member, Attribute):
            return (
                "p.at_attribute()"
                if element.is_qualified
                else f"{kind_object(member.kind, self._context)}.at(p)"
            )
        assert member is not None
        start = (
            "{"
            if isinstance(member, Region)
            else "^" if isinstance(member, Successor) else "%"
        )
        return f"p.at({literal('(' if member.arity == 'groups' else start)})"

    def _group(self, group: Element) -> None:
        first, *rest = [
            element for element in group.children if element.form != "space"
        ]
        if first.form == "literal":
            guard = f"p.accept({literal(first.text)})"
            if group in self._open_ends:
                guard = f"not ods.at_end(p) and {guard}"
        elif first.form == "custom":
            self._custom(first)
            targets = [c for c in first.children if c.form != "ref"]
            guard = " or ".join(
                self._target(c) + _TESTS.get(slot_annotation(c), "") for c in targets
            )
        else:
            guard, rest = self._guard(first), [first, *rest]
            guard += " and not ods.at_end(p)" * (group in self._open_ends)
        with self._body.block(f"if {guard}"):
            self._sequence(rest)
        with self._body.block("else"):
            self._sequence(group.otherwise)

    def _oilist(self, oilist: Element) -> None:
        keywords = literal(tuple(clause.children[0].text for clause in oilist.children))
        if oilist in self._open_ends:
            keywords += ", may_end=True"
        local = self._locals.fresh("clause")
        with self._body.block(f"for {local} in ods.clauses(p, {keywords})"):
            for index, clause in enumerate(oilist.children):
                with self._body.block(
                    f"{'elif' if index else 'if'} {local} == {literal(clause.children[0].text)}"
                ):
                    self._sequence(clause.children[1:])

    def _custom(self, element: Element) -> None:
        given = [
            self._target(c.children[0]) for c in element.children if c.form == "ref"
        ]
        targets = [self._target(c) for c in element.children if c.form != "ref"]
        call = f"{self._context.hook(self._op.custom_hook(element, 'parse').ref)}({', '.join(['p', *given])})"
        self._body.add(f"{', '.join(targets)} = {call}" if targets else call)

    def _create(self) -> None:
        op, slots = self._op, self._slots
        names = {f"${key}": code for key, code in slots.items()} | {
            f"${a.name}": a.python for a in op.attributes
        }
        compiler = Compiler(self._context, names, self._locals)
        derived = {
            name: compiler.code(expression) for name, expression in self._format.derived
        }
        arguments = {
            "operands": slots.get("operands!")
            or self._flat([(v, v.python) for v in op.operands]),
            "operand_types": slots.get("(operands)")
            or self._types(op.operands, derived),
            "result_types": slots.get("(results)") or self._types(op.results, derived),
            "properties": self._properties(derived),
            "attributes": slots.get("attr-dict", ""),
            "regions": self._regions(),
            "successors": slots.get("successors!")
            or self._flat([(s, s.python) for s in op.successors]),
        }
        if (
            sum(not value.is_one for value in op.operands) > 1
            and "operands!" not in slots
        ):
            for value in op.operands:
                if not value.is_one and value.name in slots:
                    pair = (
                        f"ods.flat({c})" if value.arity == "groups" else c
                        for c in (value.python, slots[value.name])
                    )
                    self._body.add(f"p.same_count({', '.join(pair)})")
        self._check_equal_groups(derived)
        listed, is_positional = ["cls"], True
        for name, code in arguments.items():
            is_positional &= code not in ("", "[]", "{}") and name != "regions"
            if code not in ("", "[]", "{}"):
                listed.append(code if is_positional else f"{name}={code}")
        self._body.add(f"return p.create({', '.join(listed)})")

    def _check_equal_groups(self, derived: dict[str, str]) -> None:
        """Without stated sizes, an op shares its values equally among its groups."""
        op, slots = self._op, self._slots
        for values, has_sizes in (
            (op.operands, op.has_operand_segments),
            (op.results, op.has_result_segments),
        ):
            groups = []
            for value in values:
                code = slots.get(value.name)
                if value.is_result:
                    code = code or derived.get(value.name)
                elif "operands!" not in slots:
                    code = value.python
                if code and not value.is_one:
                    code = f"ods.flat({code})" if value.arity == "groups" else code
                    groups.append(f"{literal(value.name)}: {code}")
            if len(groups) > 1 and not has_sizes:
                self._body.add(f"ods.equal_groups({{{', '.join(groups)}}})")

    def _flat(self, parts: Sequence[tuple[Member, str]]) -> str:
        codes = [
            c if m.is_one else f"*ods.flat({c})" if m.arity == "groups" else f"*{c}"
            for m, c in parts
        ]
        return (
            codes[0][1:] if len(codes) == 1 and codes[0][0] == "*" else list_of(codes)
        )

    def _types(self, values: Sequence[Value], derived: dict[str, str]) -> str:
        parts: list[tuple[Member, str]] = []
        for value in values:
            code = self._slots.get(value.name) or derived.get(value.name)
            if code is None:
                code = "ods.PENDING" if value.is_one else "[ods.PENDING]"
            elif value.name in derived and not value.is_one and value.types is None:
                count = f"len({value.python})"
                if "operands!" in self._slots:
                    count = f"(len({self._slots['operands!']}) - {len(values) - 1})"
                code = f"[{code} for _ in range({count})]"
                if value.arity == "groups":
                    code = f"[[{derived[value.name]} for _ in range(len(ods.flat({value.python})))]]"
            parts.append((value, code))
        return self._flat(parts)

    def _properties(self, derived: dict[str, str]) -> str:
        op, slots = self._op, self._slots
        shown = [
            m
            for e in self._format.elements
            for m in members_of(e)
            if isinstance(m, Attribute)
        ]
        entries = [
            f"{literal(attribute.name)}: {attribute.python}" for attribute in shown
        ]
        if "function-signature" in slots:
            entries.append(f"**{slots['function-signature']}.properties")

        def size(value: Value) -> str:
            items = value.python
            if value.is_result:
                items = slots.get(value.name) or derived.get(value.name, "")
            if value.is_one or not items:
                return "1"
            return (
                f"len(ods.flat({items}))"
                if value.arity == "groups"
                else f"len({items})"
            )

        sizes = {
            "operandSegmentSizes": map(size, op.operands),
            "resultSegmentSizes": map(size, op.results),
        }
        sizes |= {
            v.sizes: map(str, [f"*map(len, {v.python})"])
            for v in op.operands
            if v.sizes
        }
        entries += [
            f"{literal(n)}: ods.segments({', '.join(sizes[n])})"
            for n in computed_sizes(op, self._format)
        ]
        written = "{" + ", ".join(entries) + "}"
        if "prop-dict" not in slots:
            return written
        return (
            f"ods.merged({slots['prop-dict']}, {written})"
            if entries
            else slots["prop-dict"]
        )

    def _regions(self) -> str:
        op = self._op
        if whole := self._slots.get("regions!"):
            for index, region in enumerate(op.regions):
                span = f"{index}:{index + 1 if region.is_one else ''}"
                self._finish_each(region, f"{whole}[{span}]")
            return whole
        for region in op.regions:
            if not region.is_one:
                self._finish_each(region, region.python)
        return self._flat(
            [
                (r, self._finished(r, r.python) if r.is_one else r.python)
                for r in op.regions
            ]
        )

    def _finish_each(self, region: Region, regions: str) -> None:
        each = self._slot("region!", "region")
        if (code := self._finished(region, each)) != each:
            with self._body.block(f"for {each} in {regions}"):
                self._body.add(code)

    def _finished(self, region: Region, code: str) -> str:
        if region.terminator:
            lazily = "" if region.needs_block else ", add_block=False"
            return (
                f"ods.ensure_terminator({code}, {literal(region.terminator)}{lazily})"
            )
        return f"ods.ensure_block({code})" if region.needs_block else code
