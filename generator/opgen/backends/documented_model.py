"""The model as plain data, for `opgen dump`, the reference page and users' templates.

These keys are public, and docs/generating.md lists them. The classes behind them are not.
No key is called `items`, `keys` or `values`, which Jinja would take for methods.
"""

from __future__ import annotations

from typing import Any

from opgen.model.constraints import Condition, Let, Overloads
from opgen.model.dialects import Dialect
from opgen.model.entries import Definition, Entry, Op
from opgen.model.kinds import Enum, Plain
from opgen.model.members import Attribute, Member
from opgen.model.patterns import Pattern, PatternNode
from opgen.model.rewrites import RuleSet, Table

from .interface import PythonNames

Data = dict[str, Any]


def describe(dialect: Dialect, names: PythonNames) -> Data:
    files = dialect.files
    return {
        "name": dialect.name,
        "package": dialect.package,
        "summary": dialect.summary,
        "description": dialect.description,
        "ops": [_op(op, names) for op in dialect.ops],
        "types": [_definition(d, names) for d in dialect.definitions if d.is_type],
        "attributes": [
            _definition(d, names) for d in dialect.definitions if not d.is_type
        ],
        "enums": [_enum(enum) for enum in dialect.enums],
        "sets": [
            {"name": each.ref.key, "types": _spelled_out(each.pattern)}
            for file in files
            for each in file.sets
        ],
        "kinds": [
            {"name": each.ref.key, "declaration": each.kind.text}
            for file in files
            for each in file.kinds
        ],
        "traits": [
            {"name": trait.name, "summary": trait.summary}
            for file in files
            for trait in file.traits
        ],
        "rewrites": [_rule_set(s) for file in files for s in file.rule_sets],
        "tables": [_table(table) for file in files for table in file.tables],
    }


def _rule_set(rules: RuleSet) -> Data:
    described = [
        {
            "name": r.name,
            "summary": r.summary,
            "op": r.match.op.name,
            "benefit": r.benefit,
        }
        for r in rules.rules
    ]
    return {"name": rules.name, "summary": rules.summary, "rules": described}


def _table(table: Table) -> Data:
    return {
        "name": table.name,
        "summary": table.summary,
        "parameters": [key.name for key in table.keys],
        "columns": [column.name for column in table.columns],
    }


def _entry(entry: Entry, names: PythonNames) -> Data:
    needs = entry.availability
    return {
        "name": entry.name,
        "mnemonic": entry.mnemonic,
        "module": names.module_of(entry.ref),
        "class_name": names.name_of(entry.ref),
        "summary": entry.summary,
        "description": entry.description,
        "format": entry.format and entry.format.text.strip(),
        "where": [
            {"check": each.text, "message": each.message}
            for each in entry.constraints
            if isinstance(each, Condition)
        ],
        "hooks": [{"name": hook.name, "role": hook.role} for hook in entry.hooks],
        "unported": {
            "checks": list(entry.unported.checks),
            "syntax": list(entry.unported.syntax),
        },
        "availability": {
            "version": needs.version,
            "extensions": list(needs.extensions),
            "capabilities": list(needs.capabilities),
        },
    }


def _op(op: Op, names: PythonNames) -> Data:
    return _entry(op, names) | {
        "operands": [_declared(value, names) for value in op.operands],
        "results": [_declared(value, names) for value in op.results],
        "attributes": [_attribute(attribute, names) for attribute in op.attributes],
        "regions": [
            _member(region, names)
            | {"blocks": region.blocks, "terminator": region.terminator}
            for region in op.regions
        ],
        "successors": [
            _member(each, names) | {"operands": each.operands and each.operands.name}
            for each in op.successors
        ],
        "traits": list(op.traits),
        "parents": list(op.parents),
        "ancestors": list(op.ancestors),
        "overloads": _overloads(op.overloads) if op.overloads else [],
        "let": [
            {"name": each.name, "expression": each.text}
            for each in op.constraints
            if isinstance(each, Let)
        ],
        "opcode": op.opcode,
        "instruction_set": op.instruction_set,
        "constant_operands": [operand.name for operand in op.constant_operands],
        "example": op.example and op.example.text,
    }


def _definition(definition: Definition, names: PythonNames) -> Data:
    parameters = [_attribute(parameter, names) for parameter in definition.parameters]
    return _entry(definition, names) | {"parameters": parameters}


def _enum(enum: Enum) -> Data:
    return {
        "name": enum.name,
        "summary": enum.summary,
        "cases": [{"name": name, "value": value} for name, value in enum.cases],
        "flags": enum.is_flags,
        "attribute": enum.attribute,
    }


def _member(member: Member, names: PythonNames) -> Data:
    return {
        "name": member.name,
        "accessor": names.accessor(member),
        "arity": member.arity,
    }


def _declared(member: Member, names: PythonNames) -> Data:
    return _member(member, names) | {"declaration": member.text.strip()}


def _attribute(attribute: Attribute, names: PythonNames) -> Data:
    return _declared(attribute, names) | {"default": _plain(attribute.default)}


def _plain(value: Plain | None) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    # JSON has no infinity and no NaN.
    return str(value) if isinstance(value, float) and value - value != 0 else value


def _overloads(table: Overloads) -> list[Data]:
    return [
        {
            column: [choice for each in cell for choice in _spelled_out(each)]
            for column, cell in zip(table.columns, row, strict=True)
        }
        for row in table.rows
    ]


def _spelled_out(cell: Pattern | Plain) -> list[object]:
    if isinstance(cell, PatternNode):
        return list(dict.fromkeys(choice.text for choice in cell.choices()))
    return [_plain(cell)]
