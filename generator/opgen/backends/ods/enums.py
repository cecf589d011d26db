"""Enums and bit flags as ODS records."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from opgen.model.kinds import Enum, Plain
from opgen.model.problems import Problem
from opgen.model.references import Namespace

from . import names
from .constraints import scalar
from .text import cpp_integer, summary, td_string


@dataclass(frozen=True)
class EnumRecord:
    enum: Enum
    name: str
    cls: str
    # Its class, with the arguments that stand before and behind the cases.
    opening: str
    closing: str
    cases: tuple[tuple[str, str], ...]


def width(enum: Enum) -> int:
    bits = int(enum.storage.lstrip("sui"))
    return next((each for each in (8, 16, 32) if bits <= each), 64)


def is_plain_integer(enum: Enum) -> bool:
    """Whether ODS has a class that stores it as the spec does."""
    return enum.attribute is None and enum.storage == f"i{width(enum)}"


def has_ods_text(enum: Enum) -> bool:
    """ODS cannot read back an empty set that has no name."""
    return not enum.is_flags or 0 in dict(enum.cases).values()


def symbols(enum: Enum) -> dict[str, str]:
    found: dict[str, str] = {}
    taken: set[str] = set()
    for case, _ in enum.cases:
        symbol = names.identifier(case)
        while symbol in taken:
            symbol += "_"
        found[case] = symbol
        taken.add(symbol)
    return found


def value(enum: Enum, cases: Plain, user: Namespace) -> str:
    """Return one case, or several flags, in C++."""
    chosen = [str(each) for each in (cases if isinstance(cases, tuple) else (cases,))]
    cls = names.qualified(enum.ref)
    # Cases that were written by hand may have any names.
    if len(chosen) == 1 and enum.ref.home is user:
        return f"{cls}::{symbols(enum)[chosen[0]]}"
    return f"static_cast<{cls}>({cpp_integer(number(enum, cases))})"


def number(enum: Enum, cases: Plain) -> int:
    numbers, found = dict(enum.cases), 0
    for case in cases if isinstance(cases, tuple) else (cases,):
        found |= numbers[str(case)]
    return found


def enum_record(enum: Enum) -> EnumRecord:
    cls, bits = names.class_of(enum.ref), width(enum)
    name = names.record(enum.ref, enum.ref.home)
    head = f'"{cls}", {summary(enum.summary or enum.name)}'
    is_stored, is_usual = is_plain_integer(enum), bits >= 32
    closing = ""
    if enum.is_flags:
        opening = f"I{bits}BitEnum{'Attr' if is_stored else ''}<{head}"
    elif is_usual:
        opening = f"I{bits}Enum{'Attr' if is_stored else ''}<{head}"
    elif is_stored:
        opening = f"IntEnumAttr<I{bits}, {head}"
    else:
        opening, closing = f"IntEnum<{head}", f", {bits}"
    spelled = symbols(enum)
    records = {case: f"{name}_{symbol}" for case, symbol in spelled.items()}
    # A group names the records of its flags.
    ordered = sorted(enum.cases, key=lambda c: enum.is_flags and c[1].bit_count() > 1)
    cases = tuple(
        (records[case], _case(enum, case, spelled[case], number, records))
        for case, number in ordered
    )
    return EnumRecord(enum, name, cls, opening, closing, cases)


def _case(
    enum: Enum, case: str, symbol: str, number: int, records: dict[str, str]
) -> str:
    bits, infix = width(enum), "Attr" if is_plain_integer(enum) else ""
    text = "" if case == symbol else f", {td_string(case)}"
    if not enum.is_flags:
        if bits >= 32:
            return f'I{bits}Enum{infix}Case<"{symbol}", {number}{text}>'
        if infix:
            return (
                f'IntEnumAttrCaseBase<I{bits}, "{symbol}", {td_string(case)}, {number}>'
            )
        return f'EnumCase<"{symbol}", {number}, {td_string(case)}, {bits}>'
    start = f"I{bits}BitEnum{infix}Case"
    if number == 0:
        return f'{start}None<"{symbol}"{text}>'
    if number.bit_count() == 1:
        return f'{start}Bit<"{symbol}", {number.bit_length() - 1}{text}>'
    flags = [records[n] for n, v in enum.cases if v.bit_count() == 1 and v & number]
    group = start if infix else "BitEnumCase"
    return f'{group}Group<"{symbol}", [{", ".join(flags)}]{text}>'


def attribute_constraint(enum: Enum, user: Namespace, records: dict[str, str]) -> str:
    ref = enum.ref
    if ref.home is user and is_plain_integer(enum):
        return names.record(ref, user)
    name = names.record(ref, user, names.enum_attribute_class(ref))
    arguments = f'"{names.qualified(ref)}", {td_string(enum.name)}'
    if enum.attribute is None:
        check = f"{names.namespace(ref.home)}::symbolize{names.class_of(ref)}"
        records[name] = (
            f'Opgen_IntegerEnumAttr<{arguments}, {scalar(enum.storage)}, "{check}">'
        )
    elif ref.home is not user:
        cls = f"{names.namespace(ref.home)}::{names.enum_attribute_class(ref)}"
        records[name] = f'Opgen_ForeignEnumAttr<{arguments}, "{cls}">'
    return name


def enum_problems(enum: Enum) -> Iterator[Problem]:
    where, firsts = enum.ref.location, dict[int, str]()
    for case, number in enum.cases:
        if (first := firsts.setdefault(number, case)) != case:
            message = f"'{first}' and '{case}' are both {number}, which ODS refuses"
            yield Problem(where, f"{message}; remove one")
        if number >= 1 << 63:
            yield Problem(
                where, f"'{case}' is too large for TableGen; stay below 2**63"
            )
        if '"' in case or "\\" in case or not case.isprintable():
            message = f"mlir-tblgen cannot write the case {case!r} in C++"
            yield Problem(where, f"{message}; rename it")
