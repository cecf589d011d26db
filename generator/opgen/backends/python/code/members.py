"""Prints the ways to read a member of an op, a type or an attribute."""

from __future__ import annotations

from opgen.model import kinds as k
from opgen.model.expressions import Access, Written
from opgen.model.members import Attribute, Member, Value
from opgen.model.sorts import BOOL, INT, INTS, STR, TYPES
from opgen.plan.syntax.slots import Slot

from ..modules import Module
from ..names import accessor
from ..scopes import Scope
from .literals import literal
from .precedence import IF, Code


def _absent(module: Module, attribute: Attribute) -> str | None:
    """Return what expressions see of an attribute that is not there, if not None."""
    if attribute.has_value or attribute.is_unit:
        return None
    sort = k.sort_of(attribute.kind)
    if sort in (INT, INTS):
        return f"{module.ods}.{'UNKNOWN' if sort == INT else 'UNKNOWN_SIZES'}"
    return '""' if sort == STR else "False" if sort == BOOL else None


def plain(module: Module, owner: str, member: Member) -> Code:
    """Return a member as expressions see it."""
    code = f"{owner}.{accessor(member)}"
    if not isinstance(member, Attribute):
        is_optional = member.arity == "optional"
        return Code(f"{module.ods}.present({code})" if is_optional else code)
    if member.kind.is_a(k.Atom.SHAPE) or k.dynamic_operand(member.kind):
        return Code(f"{module.ods}.sizes_of({code})")
    absent = _absent(module, member)
    return Code(f"{absent} if {code} is None else {code}", IF) if absent else Code(code)


def access(module: Module, op: str, node: Access) -> Code:
    """Like `plain`, for a rewrite, which may pass a number or a string on with its type."""
    member = node.member
    if member is None:
        return Code(f"{op}.results")
    if isinstance(member, Attribute) and _says_less(k.innermost_kind(member.kind)):
        arguments = [op, literal(member.name), _absent(module, member)]
        return Code(f"{module.ods}.read({', '.join(filter(None, arguments))})")
    return (
        Code(f"{op}.{accessor(member)}")
        if node.may_be_none
        else plain(module, op, member)
    )


def _says_less(kind: k.Kind) -> bool:
    """Whether the plain value says less than the attribute."""
    numbers = k.IntegerKind | k.FloatKind | k.NumberKind | k.DenseIntsKind
    return isinstance(kind, numbers) or kind.is_a(k.Atom.STR)


def as_list(value: Member) -> str:
    """Return a flat list of the values in a printer's local."""
    forms = {"one": "[{}]", "optional": "ods.present({})", "groups": "ods.flat({})"}
    return forms.get(value.arity, "{}").format(accessor(value))


def written(scope: Scope, node: Written) -> str:
    part = node.part
    if isinstance(part, Attribute):
        return accessor(part)
    if scope.role == "parse":
        slot = scope.slot(Slot(part, is_type=True))
        # The parser collects lists, and expressions compute with tuples.
        return f"tuple({slot})" if node.sort == TYPES else slot
    if not isinstance(part, Value):
        return f"ods.types(self.{part})"
    return f"{accessor(part)}.type" if part.is_one else f"ods.types({as_list(part)})"
