"""Resolves `attach`: interfaces for what other dialects define."""

from __future__ import annotations

from opgen.model.behaviour.interfaces import Attachment, Subject
from opgen.model.entries import Entry
from opgen.model.references import BuiltinClass
from opgen.model.sorts import ATTRIBUTE, TYPE
from opgen.model.vocabulary import CLASSES

from ..entries.definitions import definition
from ..entries.ops import names_in_methods, resolved_op
from ..rewrites.op_calls import find_op, op_names_near
from ..source.problems import Fault, Skip, suggestion
from ..source.scope import Declared
from ..terms.bindings import Variables
from .implementations import Implementer, method_names, read_implementations
from .interfaces import find_interface
from .names import member_names, parameter_names


def attachment(declared: Declared) -> Attachment:
    key, scope = declared.key, declared.scope
    if not declared.node:
        raise Fault(key.location, "name an interface to attach here")
    subject = find_interface(next(iter(declared.node)), scope).subject
    target, variables = _target(declared, subject)
    taken: set[str] = set()
    if isinstance(target, Entry):
        if target.ref.home is scope.namespace:
            raise Fault(
                key.location, f"'{key}' is this dialect's; give it 'implements'"
            )
        taken = method_names(target.implementations)
        taken |= {hook.name for hook in target.hooks_for("methods", "class_methods")}
        taken |= member_names(target.members)
    who = Implementer(key, subject, variables, frozenset(taken), scope)
    with scope.report.stage():
        implementations = read_implementations(declared.node, who)
    return Attachment(target, tuple(implementations))


def _target(
    declared: Declared, subject: Subject
) -> tuple[Entry | BuiltinClass, Variables]:
    key, scope = declared.key, declared.scope
    if subject == "ops":
        op = _op(declared)
        return resolved_op(op), names_in_methods(op)
    found = scope.find(key, subject)
    if found is not None:
        entry = definition(found)
        own = TYPE if entry.is_type else ATTRIBUTE
        return entry, parameter_names(entry.parameters, own)
    builtin = CLASSES if subject == "types" else {}
    if key not in builtin:
        raise scope.missing(key, key.location, subject[:-1], [subject], builtin)
    return builtin[key], parameter_names((), TYPE)


def _op(declared: Declared) -> Declared:
    key, scope = declared.key, declared.scope
    found = find_op(key, scope)
    if found is not None:
        return found
    if scope.is_partial:
        raise Skip
    hint = suggestion(key, op_names_near(key, scope))
    raise Fault(key.location, f"unknown op '{key}'{hint or '; write dialect.name'}")
