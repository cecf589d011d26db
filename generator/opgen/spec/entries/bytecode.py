"""Reads the key `bytecode`: how MLIR stores a type, an attribute or an op's properties."""

from __future__ import annotations

from collections.abc import Sequence

from opgen.model.entries import Encoding, Field, PropertyLayout
from opgen.model.members import Parameter

from ..source.nodes import Map, Text
from ..source.problems import Fault, suggestion
from ..source.scope import Declared
from ..terms.member_lists import Members

_LISTS = ("omitted", "required", "optional", "added")


def _fields(node: Map) -> tuple[Field, ...]:
    return tuple(Field(str(name), str(storage)) for name, storage in node.items())


def read_encodings(
    declared: Declared, parameters: Sequence[Parameter]
) -> tuple[Encoding, ...]:
    encodings = []
    for node in declared.node.each("bytecode"):
        _check_code(declared, node)
        fields, hook = node.get("fields", Map()), None
        if "hook" in node:
            name = node["hook"]
            hook = declared.scope.world.hook(name, "bytecode", name.location)
        else:
            _check_fields(node, fields, parameters)
        encodings.append(Encoding(node["code"].integer, _fields(fields), hook))
    return tuple(encodings)


def _check_code(declared: Declared, node: Map) -> None:
    code = node["code"]
    for other in declared.scope.sections[declared.section].values():
        for earlier in () if other.is_broken else other.node.each("bytecode"):
            if earlier is node:
                return
            if earlier["code"].integer == code.integer:
                raise Fault(code.location, f"'{other.key}' has the code {code} already")


def _check_fields(node: Map, fields: Map, parameters: Sequence[Parameter]) -> None:
    names = [each.name for each in parameters]
    for name in fields:
        if name not in names:
            advice = suggestion(name, names) or "; other fields need a 'hook'"
            raise Fault(name.location, f"'{name}' is not a parameter{advice}")
    for each in parameters:
        if each.is_required and each.name not in fields:
            raise Fault(
                node["code"].location,
                f"no field gives the parameter '{each.name}'; add one, or a 'hook'",
            )


def read_property_layout(op: Map, members: Members) -> PropertyLayout:
    node = op.get("bytecode", Map())
    trailing = node.get("trailing", Map())
    attributes = {each.name: each for each in members.attributes}
    lists = {word: node.each(word) for word in _LISTS}
    for name in lists["omitted"]:
        if name in attributes:
            raise Fault(
                name.location, f"'{name}' is an attribute, so it is not omitted"
            )
    for name in lists["added"]:
        if name in attributes and attributes[name].is_required:
            raise Fault(
                name.location,
                f"older files lack '{name}', so it must be optional or have a default",
            )
    if not members.broken:
        _check_known([*lists["required"], *lists["optional"]], list(attributes))
        _check_known(lists["added"], [*attributes, *trailing, *lists["omitted"]])
    return PropertyLayout(
        _fields(trailing), **{word: tuple(map(str, lists[word])) for word in _LISTS}
    )


def _check_known(names: Sequence[Text], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            advice = suggestion(name, known)
            raise Fault(name.location, f"'{name}' is not an attribute{advice}")
