"""The model as plain data, for `opgen dump`, the reference page and users' templates.

These keys are public, and docs/generating.md lists them. The classes behind them are not.
No key is called `items`, `keys` or `values`, which Jinja would take for methods.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, assert_never

from opgen.model.constraints import Condition, Constraint, Let, Match, Overloads
from opgen.model.dialects import Dialect
from opgen.model.entries import Definition, Entry, Op
from opgen.model.kinds import Enum, Plain
from opgen.model.members import Attribute, Member, Value
from opgen.model.patterns import Pattern, PatternNode

from . import documented_behaviour as behaviour
from . import documented_trees as trees
from .interface import PythonNames

Data = dict[str, Any]


def describe(dialect: Dialect, names: PythonNames) -> Data:
    data = outline(dialect, names)
    _add_trees(data, dialect)
    return data


def outline(dialect: Dialect, names: PythonNames) -> Data:
    """Return the model without its trees, which take longer than all the rest."""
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
    } | behaviour.of_dialect(dialect, names)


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
        "implements": behaviour.implementations(entry.implementations),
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
    return (
        _entry(op, names)
        | {
            "operands": [_declared(value, names) for value in op.operands],
            "results": [_declared(value, names) for value in op.results],
            "attributes": [_attribute(attribute, names) for attribute in op.attributes],
            "regions": [
                _member(region, names)
                | {
                    "blocks": region.blocks,
                    "terminator": region.terminator,
                    "holds": list(region.holds),
                }
                for region in op.regions
            ],
            "successors": [
                _member(each, names)
                | {"operands": each.operands and each.operands.name}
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
        | behaviour.of_op(op)
    )


def _definition(definition: Definition, names: PythonNames) -> Data:
    parameters = [_attribute(parameter, names) for parameter in definition.parameters]
    return _entry(definition, names) | {
        "ref": trees.reference(definition.ref),
        "parameters": parameters,
    }


def _enum(enum: Enum) -> Data:
    return {
        "name": enum.name,
        "summary": enum.summary,
        "cases": [{"name": name, "value": value} for name, value in enum.cases],
        "flags": enum.is_flags,
        "attribute": enum.attribute,
        "ref": trees.reference(enum.ref),
        "storage": enum.storage,
        "style": enum.style,
        "separator": enum.separator,
    }


def _member(member: Member, names: PythonNames) -> Data:
    return {
        "name": member.name,
        "accessor": names.accessor(member),
        "arity": member.arity,
    }


def _declared(member: Member, names: PythonNames) -> Data:
    return _member(member, names) | {
        "declaration": member.text.strip(),
        "variable": member.variable,
    }


def _attribute(attribute: Attribute, names: PythonNames) -> Data:
    return _declared(attribute, names) | {"default": trees.plain(attribute.default)}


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
    return [trees.plain(cell)]


def _add_trees(data: Data, dialect: Dialect) -> None:
    sets = (each for file in dialect.files for each in file.sets)
    for described, type_set in zip(data["sets"], sets, strict=True):
        described["tree"] = trees.pattern(type_set.pattern)
    kinds = (each for file in dialect.files for each in file.kinds)
    for described, named in zip(data["kinds"], kinds, strict=True):
        described["tree"] = trees.kind(named.kind)
    definitions = sorted(dialect.definitions, key=lambda each: not each.is_type)
    both = [*data["types"], *data["attributes"]]
    for described, definition in zip(both, definitions, strict=True):
        _add_entry_trees(described, definition)
        _add_kinds(described["parameters"], definition.parameters)
    for described, op in zip(data["ops"], dialect.ops, strict=True):
        _add_entry_trees(described, op)
        _add_op_trees(described, op)


def _add_entry_trees(data: Data, entry: Entry) -> None:
    data["format_tree"] = entry.format and trees.elements(entry.format.elements)
    conditions = (each for each in entry.constraints if isinstance(each, Condition))
    for described, condition in zip(data["where"], conditions, strict=True):
        described["tree"] = trees.expression(condition.expression)


def _add_kinds(data: list[Data], attributes: Iterable[Attribute]) -> None:
    for described, attribute in zip(data, attributes, strict=True):
        described["tree"] = trees.kind(attribute.kind)


def _add_op_trees(data: Data, op: Op) -> None:
    _add_kinds(data["attributes"], op.attributes)
    both = [*data["operands"], *data["results"]]
    for described, value in zip(both, (*op.operands, *op.results), strict=True):
        described["tree"] = trees.pattern(value.pattern)
        described["types"] = value.types and trees.expression(value.types)
        described["sizes"] = value.sizes
    for described, region in zip(data["regions"], op.regions, strict=True):
        described["arguments"] = region.arguments and trees.expression(region.arguments)
        described["yields"] = region.yields and trees.expression(region.yields)
    lets = (each for each in op.constraints if isinstance(each, Let))
    for described, let in zip(data["let"], lets, strict=True):
        described["tree"] = trees.expression(let.expression)
    data["constraints"] = list(map(_constraint, op.constraints))


def _constraint(constraint: Constraint) -> Data:
    match constraint:
        case Match(member):
            section = "attributes" if isinstance(member, Attribute) else "regions"
            if isinstance(member, Value):
                section = "results" if member.is_result else "operands"
            return {"form": "member", "section": section, "name": member.name}
        case Overloads(columns, rows):
            cells = [list(map(trees.cell, row)) for row in rows]
            return {"form": "overloads", "columns": list(columns), "rows": cells}
        case Condition(test, text, message):
            tree = trees.expression(test)
            return {"form": "where", "check": text, "message": message, "tree": tree}
        case Let(name, value, text):
            tree = trees.expression(value)
            return {"form": "let", "name": name, "expression": text, "tree": tree}
        case _:
            assert_never(constraint)
