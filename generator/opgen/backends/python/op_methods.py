"""Writes an op's accessors, constructor, and the methods that call its hooks."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import nullcontext

from opgen.model.entries import Attribute, Entry, Kind, Op, Value
from opgen.spec.terms.defaults import SPELLED_FORMS

from .context import Context
from .kinds import default_code, given_annotation, kind_object
from .names import member_name
from .source import Body, Locals, Method, list_of, literal, tuple_of

_PREFIXES = {"one": "", "optional": "Optional", "variadic": "Variadic"}


def accessors(op: Op, context: Context) -> Iterator[tuple[str, str]]:
    for value in op.operands:
        if value.arity == "groups":
            yield value.python, f"ods.OperandGroups({literal(value.sizes)})"
        else:
            yield value.python, f"ods.{_PREFIXES[value.arity]}Operand()"
    for attribute in op.attributes:
        yield attribute.python, _property(attribute, context)
    for noun, members in (
        ("Result", op.results),
        ("Region", op.regions),
        ("Successor", op.successors),
    ):
        for member in members:
            yield member.python, f"ods.{_PREFIXES[member.arity]}{noun}()"
    for index, name in enumerate(size_attributes(op)):
        yield f"_sizes{index or ''}", f"ods.Segments({literal(name)})"


def size_attributes(op: Op) -> list[str]:
    names = ["operandSegmentSizes"] * op.has_operand_segments + [
        "resultSegmentSizes"
    ] * op.has_result_segments
    return list(
        dict.fromkeys([*names, *(value.sizes for value in op.operands if value.sizes)])
    )


def _property(attribute: Attribute, context: Context) -> str:
    arguments = [] if attribute.is_unit else [kind_object(attribute.kind, context)]
    cls = "UnitProperty" if attribute.is_unit else "Property"
    if attribute.default is not None:
        later = "lambda: " * (attribute.kind.form in SPELLED_FORMS)
        arguments.append(
            f"default={later}{default_code(attribute.kind, attribute.default)}"
        )
        arguments += ["stored=False"] * (not attribute.is_one)
    elif not attribute.is_one and not attribute.is_unit:
        cls = "OptionalProperty"
    if attribute.python != attribute.name:
        arguments.append(f"name={literal(attribute.name)}")
    return f"ods.{cls}({', '.join(arguments)})"


def hook_methods(entry: Entry, context: Context) -> Iterator[tuple[str, str]]:
    for hook in entry.hooks:
        if hook.role in ("methods", "class_methods"):
            cls = "Method" if hook.role == "methods" else "ClassMethod"
            name = member_name(
                hook.name, set(context.dialect.globals), of_op=isinstance(entry, Op)
            )
            yield name, f"ods.{cls}(lambda: {context.hook(hook.ref)})"


def constructor(op: Op, context: Context) -> Method:
    members = (*op.operands, *op.attributes, *op.regions, *op.successors)
    locals = context.locals(*(member.python for member in members))
    keywords = [_attribute_parameter(attribute, context) for attribute in op.attributes]
    arguments = ["self", list_of(value.python for value in op.operands)]
    arguments.append(
        "{" + ", ".join(f"{literal(a.name)}: {a.python}" for a in op.attributes) + "}"
    )
    choices = [locals.fresh(argument) for argument, _ in op.choices]
    keywords += [f"{choice}: ir.Type" for choice in choices]
    results = [_result_parameter(op, result, context, locals) for result in op.results]
    keywords += [declaration for _, declaration in results]
    arguments += [list_of(name for name, _ in results), "location"]
    for region in op.regions:
        annotation = (
            "ir.Region | None = None"
            if region.is_one
            else f"{context.name('Sequence')}[ir.Region] = ()"
        )
        keywords.append(f"{region.python}: {annotation}")
    for successor in op.successors:
        annotation = (
            "ir.Block"
            if successor.is_one
            else f"{context.name('Sequence')}[ir.Block] = ()"
        )
        keywords.append(f"{successor.python}: {annotation}")
    if op.regions:
        regions = (
            f"ods.new_region({r.python})" if r.is_one else f"*{r.python}"
            for r in op.regions
        )
        arguments.append(f"regions={list_of(regions)}")
    if op.successors:
        arguments.append(
            f"successors={list_of('*' * (not s.is_one) + s.python for s in op.successors)}"
        )
    if ends := [
        f"{i}: {literal(r.terminator)}"
        for i, r in enumerate(op.regions)
        if r.terminator
    ]:
        arguments.append(f"terminators={{{', '.join(ends)}}}")
    if choices:
        arguments.append(f"choices={list_of(choices)}")
    parameters = [
        "self",
        *_operand_parameters(op, context),
        "*",
        *keywords,
        "location: ir.Location | None = None",
    ]
    return Method(
        f"__init__({', '.join(parameters)}) -> None",
        [f"ods.build({', '.join(arguments)})"],
    )


def _operand_parameters(op: Op, context: Context) -> list[str]:
    parameters, may_default = [], True
    for value in reversed(op.operands):
        annotation = (
            "ods.ValueLike | None" if value.arity == "optional" else "ods.ValueLike"
        )
        for _ in range({"variadic": 1, "groups": 2}.get(value.arity, 0)):
            annotation = f"{context.name('Sequence')}[{annotation}]"
        may_default &= not value.is_one
        default = " = None" if value.arity == "optional" else " = ()"
        parameters.append(f"{value.python}: {annotation}{default * may_default}")
    return parameters[::-1]


def _attribute_parameter(attribute: Attribute, context: Context) -> str:
    declaration = f"{attribute.python}: {given_annotation(attribute.kind, context)}"
    if attribute.is_unit:
        return f"{declaration} = False"
    if attribute.is_required:
        return declaration
    if attribute.is_one and attribute.kind.form not in SPELLED_FORMS:
        return f"{declaration} = {literal(attribute.default)}"
    return f"{declaration} | None = None"


def _result_parameter(
    op: Op, result: Value, context: Context, locals: Locals
) -> tuple[str, str]:
    suffix = "_types" if result.arity == "variadic" else "_type"
    name = (
        f"result{suffix}"
        if len(op.results) == 1
        else locals.fresh(result.name + suffix)
    )
    annotation = (
        f"{context.name('Sequence')}[ir.Type]"
        if result.arity == "variadic"
        else "ir.Type"
    )
    if op.infers(result) or result.arity == "optional":
        return name, f"{name}: {annotation} | None = None"
    return name, f"{name}: {annotation}{' = ()' * (not result.is_one)}"


def verify_methods(op: Op, context: Context) -> Iterator[Method]:
    """The checks that have to wait until the op is complete and in place."""
    body, locals = Body(), context.locals()
    for region in op.regions:
        name, code = literal(region.name), f"self.{region.python}"
        each = code if region.is_one else locals.fresh("region")
        with nullcontext() if region.is_one else body.block(f"for {each} in {code}"):
            if region.holds:
                body.add(f"ods.holds_only({name}, {each}, {literal(region.holds)})")
            if region.terminator:
                body.add(f"ods.ends_with({name}, {each}, {literal(region.terminator)})")
    for successor in op.successors:
        if successor.operands is not None:
            function = "passes_to" if successor.is_one else "pass_to_each"
            body.add(
                f"ods.{function}({literal(successor.name)}, self.{successor.python}, self.{successor.operands.python})"
            )
    for hook in op.hooks:
        if hook.role == "verify":
            body.add(f"{context.hook(hook.ref)}(self)")
    if lines := body.lines():
        yield Method("_verify(self) -> None", lines)
    lines = [
        f"ods.refers_to(symbols, self.properties.get({literal(a.name)}), {literal(targets)})"
        for a in op.attributes
        if (targets := _targets(a.kind))
    ]
    if check := op.hook("verify_symbols"):
        lines.append(f"{context.hook(check.ref)}(self, symbols)")
    if lines:
        yield Method("_verify_symbols(self, symbols: ir.SymbolTable) -> None", lines)


def _targets(kind: Kind) -> tuple[str, ...]:
    return _targets(kind.element) if kind.element else kind.targets


def _result_name(op: Op, name: str) -> str:
    shown = [a for a in op.attributes if f"{{{a.name}}}" in name]
    code = literal(name)
    for attribute in shown:
        text = f"str(self.{attribute.python}).lower()"
        code += f".replace({literal(f'{{{attribute.name}}}')}, {text})"
    return code


def naming_method(op: Op, context: Context) -> Method | None:
    hook = op.hook("name_results")
    if hook is None and not op.result_names:
        return None
    annotation = f"{context.name('Sequence')}[str | None]"
    lines = [f"return {tuple_of(_result_name(op, n) for n in op.result_names)}"]
    if hook is not None:
        lines = [
            f"names: {annotation} = {context.hook(hook.ref)}(self)",
            "return names",
        ]
    return Method(f"_result_names(self) -> {annotation}", lines)
