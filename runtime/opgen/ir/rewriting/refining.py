"""Lets a value of a more exact type stand in for another, where its users allow that."""

from __future__ import annotations

from collections.abc import Mapping

from ..core.operation import Operation, UnregisteredOp
from ..core.values import Value
from ..support.errors import Error
from ..verify.verifier import check_alone
from .attempts import wrong_types
from .casts import are_compatible, build_cast, refines


def fit_to_users(op: Operation, values: list[Value]) -> list[Value] | None:
    """Return what may replace the results: the values, or casts of them."""
    if len(values) == 1 and values[0].type is op.results[0].type:
        return values
    changed: dict[Value, Value] = {
        old: new
        for old, new in zip(op.results, values, strict=True)
        if old.type is not new.type
    }
    if not changed:
        return values
    if not all(are_compatible(old.type, new.type) for old, new in changed.items()):
        raise wrong_types(values, [result.type for result in op.results])
    users = dict.fromkeys(user for old in changed for user in old._users)
    if all(refines(new.type, old.type) for old, new in changed.items()):
        if all(allows(user, changed) for user in users):
            return values
    # A cast in place of a cast would be no step forward.
    if "cast" in op.traits:
        return None
    fitted = []
    for old, new in zip(op.results, values, strict=True):
        cast = build_cast(new, old.type, op) if old in changed else new
        if cast is None:
            return None
        fitted.append(cast)
    return fitted


def allows(user: Operation, substitutes: Mapping[Value, Value]) -> bool:
    """Whether the op would be valid with these values in place of its own."""
    if isinstance(user, UnregisteredOp):
        return False
    operands = user.operands
    user.operands = tuple([substitutes.get(value, value) for value in operands])
    try:
        check_alone(user)
        # What a terminator yields is its parent's business.
        if "terminator" in user.traits and user.parent is not None:
            check_alone(user.parent)
    except Error:
        return False
    finally:
        user.operands = operands
    return not ("terminator" in user.traits and isinstance(user.parent, UnregisteredOp))
