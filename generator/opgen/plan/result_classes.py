"""Works out the class that a result's type has in every valid op, for type checkers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, assert_never

from opgen.model import patterns as p
from opgen.model.constraints import declared_pattern
from opgen.model.entries import Op
from opgen.model.members import Attribute, Value
from opgen.model.references import BuiltinClass, Ref, TypeClass

# Two scalar types are alone in their classes, which specs have no name for.
ResultClass = TypeClass | Literal["index", "none"]

_SHAPED = {
    BuiltinClass.TENSOR,
    BuiltinClass.VECTOR,
    BuiltinClass.MEMREF,
    BuiltinClass.SHAPED,
}


def plan_result_classes(op: Op) -> dict[Value, ResultClass]:
    """Return the results whose class the spec tells."""
    variables: dict[str, ResultClass | None] = {}
    for name, cls in _variable_classes(op):
        variables[name] = _narrowest([variables.get(name), cls])
    classes = {result: _class_of(result.pattern, variables) for result in op.results}
    return {
        result: cls
        for result, cls in classes.items()
        if cls is not None and _is_in_reach(cls, op)
    }


def _variable_classes(op: Op) -> Iterator[tuple[str, ResultClass | None]]:
    members: list[Value | Attribute] = [*op.operands, *op.attributes, *op.results]
    for member in members:
        pattern = declared_pattern(member)
        # A member that may be absent promises nothing about its variables.
        if pattern is not None and member.is_one:
            yield from _bound_in(pattern)
    if table := op.overloads:
        for index, name in enumerate(table.columns):
            # An empty cell allows any type.
            cells = [row[index] or (p.ANYTHING,) for row in table.rows]
            classes = [
                _class_of(each, {}) if isinstance(each, p.PatternNode) else None
                for cell in cells
                for each in cell
            ]
            yield name, _shared(classes)


def _bound_in(pattern: p.Pattern) -> Iterator[tuple[str, ResultClass | None]]:
    for part in pattern.conjuncts():
        if isinstance(part, p.Variable):
            yield part.name, _class_of(pattern, {})
        elif isinstance(part, p.Shaped | p.Parametric):
            for inner in p.parts_of(part):
                yield from _bound_in(inner)


def _class_of(
    pattern: p.Pattern, variables: Mapping[str, ResultClass | None]
) -> ResultClass | None:
    match pattern:
        case p.Instance() | p.Shaped() | p.Parametric():
            return pattern.cls
        case p.Exact(name):
            return _scalar_class(name)
        case p.IntegerOf():
            return BuiltinClass.INTEGER
        case p.Variable(name):
            return variables.get(name)
        case p.Either() | p.InSet():
            return _shared(_class_of(each, variables) for each in pattern.choices())
        case p.Both(parts):
            return _narrowest(_class_of(part, variables) for part in parts)
        case p.Anything() | p.Static() | p.Computed() | p.Where():
            return None
        case p.Sequence() | p.Rest():
            return None
        case _:
            assert_never(pattern)


def _scalar_class(name: str) -> ResultClass:
    if name == "index":
        return "index"
    if name == "none":
        return "none"
    is_integer = re.fullmatch(r"[su]?i\d+", name)
    return BuiltinClass.INTEGER if is_integer else BuiltinClass.FLOAT


def _shared(classes: Iterable[ResultClass | None]) -> ResultClass | None:
    """Return the class of a type that has one of these."""
    distinct = set(classes)
    if len(distinct) == 1:
        return distinct.pop()
    return BuiltinClass.SHAPED if distinct and distinct <= _SHAPED else None


def _narrowest(classes: Iterable[ResultClass | None]) -> ResultClass | None:
    """Return the class of a type that has all of these."""
    known = [cls for cls in classes if cls is not None]
    return min(known, key=lambda cls: cls is BuiltinClass.SHAPED, default=None)


def _is_in_reach(cls: ResultClass, op: Op) -> bool:
    """Another dialect's set may hold types of a third, which is not worth an import."""
    home = op.ref.home
    if not isinstance(cls, Ref) or cls.home is home:
        return True
    return cls.home.package in home.mentions
