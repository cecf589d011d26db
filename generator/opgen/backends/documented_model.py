"""The model as plain data, for `opgen dump`, the reference page and users' templates.

These keys are public, and docs/generating.md lists them. The classes behind them are not.
No key is called `items`, `keys` or `values`, which Jinja would take for methods.
"""

from __future__ import annotations

from typing import Any

from opgen.model import entries as model
from opgen.model.expressions import Pattern
from opgen.model.rewrites import RuleSet, Table

Data = dict[str, Any]


def describe(dialect: model.Dialect) -> Data:
    modules = dialect.modules
    return {
        "name": dialect.name,
        "package": dialect.package,
        "summary": dialect.summary,
        "description": dialect.description,
        "ops": [_op(op) for op in dialect.ops],
        "types": [_definition(d) for d in dialect.definitions if d.is_type],
        "attributes": [_definition(d) for d in dialect.definitions if not d.is_type],
        "enums": [_enum(enum) for enum in dialect.enums],
        "sets": [
            {"name": each.name, "types": _spelled_out(each.pattern)}
            for module in modules
            for each in module.sets
        ],
        "kinds": [
            {"name": each.name, "declaration": each.kind.text}
            for module in modules
            for each in module.kinds
        ],
        "traits": [
            {"name": trait.name, "summary": trait.summary}
            for module in modules
            for trait in module.traits
        ],
        "rewrites": [_rule_set(s) for module in modules for s in module.rule_sets],
        "tables": [_table(table) for module in modules for table in module.tables],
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


def _entry(entry: model.Entry) -> Data:
    needs = entry.availability
    return {
        "name": entry.name,
        "mnemonic": entry.mnemonic,
        "module": entry.ref.module,
        "class_name": entry.ref.name,
        "summary": entry.summary,
        "description": entry.description,
        "format": entry.format and entry.format.text.strip(),
        "where": [
            {"check": step.text, "message": step.message}
            for step in entry.steps
            if isinstance(step, model.Condition)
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


def _op(op: model.Op) -> Data:
    return _entry(op) | {
        "operands": [_declared(value) for value in op.operands],
        "results": [_declared(value) for value in op.results],
        "attributes": [_attribute(attribute) for attribute in op.attributes],
        "regions": [
            _member(region) | {"blocks": region.blocks, "terminator": region.terminator}
            for region in op.regions
        ],
        "successors": [
            _member(each) | {"operands": each.operands and each.operands.name}
            for each in op.successors
        ],
        "traits": list(op.traits),
        "parents": list(op.parents),
        "ancestors": list(op.ancestors),
        "overloads": _overloads(op.overloads) if op.overloads else [],
        "let": [
            {"name": step.name, "expression": step.text}
            for step in op.steps
            if isinstance(step, model.Let)
        ],
        "opcode": op.opcode,
        "instruction_set": op.instruction_set,
        "constant_operands": [operand.name for operand in op.constant_operands],
        "example": op.example and str(op.example),
    }


def _definition(definition: model.Definition) -> Data:
    parameters = [_attribute(parameter) for parameter in definition.parameters]
    return _entry(definition) | {"parameters": parameters}


def _enum(enum: model.Enum) -> Data:
    return {
        "name": enum.name,
        "summary": enum.summary,
        "cases": [{"name": name, "value": value} for name, value in enum.cases],
        "flags": enum.is_flags,
        "attribute": enum.attribute,
    }


def _member(member: model.Member) -> Data:
    return {"name": member.name, "accessor": member.python, "arity": member.arity}


def _declared(member: model.Member) -> Data:
    return _member(member) | {"declaration": member.text.strip()}


def _attribute(attribute: model.Attribute) -> Data:
    return _declared(attribute) | {"default": _plain(attribute.default)}


def _plain(value: model.Plain | None) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    # JSON has no infinity and no NaN.
    return str(value) if isinstance(value, float) and value - value != 0 else value


def _overloads(table: model.Overloads) -> list[Data]:
    return [
        {
            column: [choice for each in cell for choice in _spelled_out(each)]
            for column, cell in zip(table.columns, row, strict=True)
        }
        for row in table.rows
    ]


def _spelled_out(cell: Pattern | model.Plain) -> list[object]:
    if isinstance(cell, Pattern):
        return list(dict.fromkeys(choice.text for choice in cell.choices()))
    return [_plain(cell)]
