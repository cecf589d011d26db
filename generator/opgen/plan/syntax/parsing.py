"""Plans the parser of an op, a type or an attribute."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from opgen.model import formats as f
from opgen.model.entries import Definition, Op
from opgen.model.formats import Element
from opgen.model.members import Attribute, Parameter, Value

from ..steps import Step
from . import parse_steps as s
from .creating import creation, types_of
from .shape import Syntax, item_of, may_be_left_out
from .slots import Slot, slot_of, slots_in, types_slot


def plan_parse(syntax: Syntax) -> tuple[Step, ...]:
    entry, elements = syntax.entry, syntax.format.elements
    optional = [
        slot
        for element in elements
        if isinstance(element, f.Group | f.Clauses)
        for slot in slots_in(element)
    ]
    if isinstance(entry, Op):
        last = list(creation(entry, syntax.format))
    else:
        assert isinstance(entry, Definition)
        last = [s.Construct(tuple(Slot(each) for each in entry.parameters))]
        optional = [
            Slot(each)
            for each in entry.parameters
            if not each.is_required or Slot(each) in optional
        ]
    return *map(s.StartAbsent, optional), *_sequence(elements, syntax), *last


def _sequence(elements: Sequence[Element], syntax: Syntax) -> tuple[Step, ...]:
    steps: list[Step] = []
    spoken = (element for element in elements if not isinstance(element, f.Space))
    for are_tokens, run in groupby(spoken, lambda each: isinstance(each, f.Token)):
        if are_tokens:
            tokens = (each.text for each in run if isinstance(each, f.Token))
            steps.append(s.ExpectTokens(tuple(tokens)))
        else:
            steps += [step for element in run for step in _element(element, syntax)]
    return tuple(steps)


def _element(element: Element, syntax: Syntax) -> Iterator[Step]:
    may_end = element in syntax.open_ends
    match element:
        case f.Variable():
            yield _variable(element, syntax)
        case f.Section() | f.Types() | f.Dictionary() | f.Properties() | f.Signature():
            yield s.ReadItem(item_of(element), may_end=may_end)
        case f.FunctionalType(inputs, results):
            yield s.ReadFunctionalType(types_slot(inputs), types_slot(results))
        case f.Group():
            yield from _group(element, syntax)
        case f.Clauses(clauses):
            each = ((c.keyword, _sequence(c.elements[1:], syntax)) for c in clauses)
            yield s.ReadClauses(tuple(each), may_end)
        case f.Custom(_, arguments):
            given = (slot_of(a) for a in arguments if isinstance(a, f.Reference))
            hook = syntax.entry.custom_hook(element, "parse")
            yield s.ReadCustom(hook, tuple(given), tuple(slots_in(element)))
        case f.Directive(name):
            first = element.members()[0] if name == "map-operands" else None
            attribute = first if isinstance(first, Attribute) else None
            yield s.ReadDirective(name, tuple(slots_in(element)), attribute)
        case f.Struct(fields):
            parameters = [m for m in element.members() if isinstance(m, Parameter)]
            yield s.ReadStruct(
                tuple(zip(parameters, map(item_of, fields), strict=True))
            )
        case f.NoDictionary():
            pass
        case f.Token() | f.Space() | f.Clause() | f.Reference() | f.Parameters():
            raise AssertionError(f"{element} does not stand alone")
        case _:
            assert_never(element)


def _variable(element: f.Variable, syntax: Syntax) -> Step:
    item = item_of(element)
    if syntax.is_flag(element):
        return s.SetFlag(item.slot)
    if syntax.is_body(element.member):
        return s.ReadBody(item.slot)
    if naming := syntax.format.naming(element.member):
        return _named_region(item.slot, naming, syntax)
    if isinstance(element.member, Parameter) and may_be_left_out(element):
        return s.IfNext(item, body=(s.ReadItem(item),))
    return s.ReadItem(item, may_be_left_out(element), element in syntax.open_ends)


def _named_region(slot: Slot, naming: Sequence[f.Directive], syntax: Syntax) -> Step:
    op, format = syntax.entry, syntax.format
    assert isinstance(op, Op)
    counters = counter_type = assigned = None
    for each in naming:
        if each.name == "counters":
            counters = Slot(each.name)
            counter_type = types_of(each.like, op, format) if each.like else None
        else:
            (operand,) = each.members()
            assert isinstance(operand, Value)
            assigned = Slot(each.name), types_of(operand, op, format)
    return s.ReadNamedRegion(slot, counters, counter_type, assigned)


def _group(group: f.Group, syntax: Syntax) -> Iterator[Step]:
    first, *rest = [each for each in group.then if not isinstance(each, f.Space)]
    otherwise, may_end = _sequence(group.otherwise, syntax), group in syntax.open_ends
    if isinstance(first, f.Token):
        body = _sequence(rest, syntax)
        yield s.IfToken(first.text, may_end, body=body, otherwise=otherwise)
    elif isinstance(first, f.Custom):
        yield from _element(first, syntax)
        body = _sequence(rest, syntax)
        if body or otherwise:
            yield s.IfFilled(tuple(slots_in(first)), body=body, otherwise=otherwise)
    else:
        item = None if isinstance(first, f.Struct) else item_of(first)
        body = _sequence([first, *rest], syntax)
        yield s.IfNext(item, may_end, body=body, otherwise=otherwise)
