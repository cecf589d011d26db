"""The part of the documented model that says what ops do, and what is done to them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from opgen.model.behaviour.interfaces import Attachment, Implementation, Interface, Way
from opgen.model.behaviour.passes import Conversion, Pass
from opgen.model.dialects import Dialect
from opgen.model.entries import Entry, Op
from opgen.model.rewrites import Rule, RuleSet, Table

from . import documented_trees as trees
from .interface import PythonNames

Data = dict[str, Any]


def of_dialect(dialect: Dialect, names: PythonNames) -> Data:
    files = dialect.files
    return {
        "rewrites": [_rule_set(s) for file in files for s in file.rule_sets],
        "tables": [_table(table) for file in files for table in file.tables],
        "interfaces": list(map(_interface, dialect.interfaces)),
        "attachments": list(map(_attachment, dialect.attachments)),
        "conversions": [_conversion(c) for file in files for c in file.conversions],
        "passes": [_pass(each, names) for each in dialect.passes],
    }


def of_op(op: Op) -> Data:
    return {
        "effects": None if op.effects is None else [each.text for each in op.effects],
        "control_flow": list(map(_way, op.control_flow)),
        "is_computed": bool(op.computation or op.array_call or op.hook("computes")),
    }


def implementations(found: Iterable[Implementation]) -> list[str]:
    return [each.interface.name for each in found]


def _way(way: Way) -> Data:
    return {
        "source": way.source and way.source.name,
        "target": way.target and way.target.name,
        "passes": way.passes_text,
    }


def _interface(interface: Interface) -> Data:
    methods = [
        {
            "name": method.name,
            "summary": method.summary,
            "arguments": [{"name": n, "sort": str(s)} for n, s in method.arguments],
            "returns": str(method.returns),
            "default": method.default_text,
        }
        for method in interface.methods
    ]
    return {
        "name": interface.name,
        "summary": interface.summary,
        "description": interface.description,
        "subject": interface.subject,
        "methods": methods,
    }


def _attachment(attachment: Attachment) -> Data:
    target = attachment.target
    return {
        "target": target.name if isinstance(target, Entry) else target.value,
        "implements": implementations(attachment.implementations),
    }


def _rule(rule: Rule) -> Data:
    return {
        "name": rule.name,
        "summary": rule.summary,
        "op": rule.match.op.name,
        "benefit": rule.benefit,
    }


def _rule_set(rules: RuleSet) -> Data:
    return {
        "name": rules.name,
        "summary": rules.summary,
        "canonical": rules.is_canonical,
        "rules": list(map(_rule, rules.rules)),
    }


def _table(table: Table) -> Data:
    return {
        "name": table.name,
        "summary": table.summary,
        "parameters": [key.name for key in table.keys],
        "columns": [column.name for column in table.columns],
    }


def _conversion(conversion: Conversion) -> Data:
    return {
        "name": conversion.name,
        "summary": conversion.summary,
        "illegal": list(conversion.illegal),
        "legal": list(conversion.legal),
        "types": [
            {"match": each.match.text, "replace": each.replacement_text}
            for each in conversion.types
        ],
        "rules": list(map(_rule, conversion.rules)),
    }


def _pass(declared: Pass, names: PythonNames) -> Data:
    options = [
        {
            "name": option.name,
            "summary": option.summary,
            "type": option.type,
            "cases": list(option.cases),
            "default": trees.plain(option.default),
        }
        for option in declared.options
    ]
    return {
        "name": declared.name,
        "summary": declared.summary,
        "description": declared.description,
        "function": names.name_of(declared.ref),
        "options": options,
        "rewrites": [ref.key for ref in declared.rule_sets],
        "conversion": declared.conversion and declared.conversion.key,
        "pipeline": declared.pipeline,
    }
