"""Resolves a dialect's types and attributes."""

from __future__ import annotations

from opgen.model.entries import Definition

from ..formats.definitions import definition_format
from ..source.scope import Declared
from ..terms.bindings import Variables
from ..terms.kinds import attribute_binding
from ..terms.parameters import is_shaped, parameters
from .bytecode import read_encodings
from .common import common_fields, read_hooks
from .constraints import read_condition
from .members import check_names


def definition(declared: Declared) -> Definition:
    return declared.once("definition", lambda: _definition(declared))


def _definition(declared: Declared) -> Definition:
    # Methods can build ops, so that reading them stands on this package.
    from ..behaviour.implementations import read_for_definition

    node, scope, report = declared.node, declared.scope, declared.scope.report
    members = parameters(declared)
    variables = Variables()
    variables.update({p.variable: attribute_binding(p) for p in members})
    conditions, format = [], None
    with report.stage():
        methods = [*node.each("methods"), *node.each("class_methods")]
        check_names([*node.get("parameters", ()), *methods], report)
        for entry in node.each("where"):
            with report.guard():
                conditions.append(read_condition(entry, scope, variables))
        with report.guard():
            format = definition_format(declared, members)
        with report.guard():
            encodings = read_encodings(declared, members)
        implementations = read_for_definition(declared, members)
    hooks = read_hooks(node, format, scope.world)
    hooks += [hook for each in implementations for hook in each.hooks]
    hooks += [each.hook for each in encodings if each.hook]
    return Definition(
        **common_fields(declared, node),
        constraints=tuple(conditions),
        format=format,
        hooks=tuple(hooks),
        implementations=tuple(implementations),
        is_type=declared.section == "types",
        parameters=members,
        is_shaped=is_shaped(declared),
        mixes_sizes=node.flag("mixed_sizes", default=True),
        encodings=encodings,
    )
