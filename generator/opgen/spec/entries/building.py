"""Reads `literals` and `defaults`, which only an op's constructor knows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from opgen.model import expressions as e
from opgen.model.behaviour.building import SIZES, Default, LiteralOperand
from opgen.model.expressions import Expr
from opgen.model.kinds import enum_of, sort_of
from opgen.model.members import Attribute, Value
from opgen.model.sorts import BOOL, INT, INTS, STR, TYPE, VALUE, Sort

from ..source.nodes import Map, Text
from ..source.problems import Fault, suggestion
from ..source.scope import Scope
from ..source.snippets import Snippet
from ..terms.bindings import Binding, Variables
from ..terms.kinds import attribute_binding
from ..terms.member_lists import Members
from ..terms.patterns import Reader


class BuildingReader:
    """These run ahead of the constraints, so they see only the constructor's arguments."""

    def __init__(
        self, node: Map, members: Members, type_arguments: Sequence[str], scope: Scope
    ) -> None:
        self._node, self._scope = node, scope
        self._operands = {each.name: each for each in members.operands if each.is_one}
        self._attributes = {a.name: a for a in members.attributes if a.is_required}
        self._names = {
            **{each.variable: Binding(VALUE) for each in self._operands.values()},
            **{a.variable: attribute_binding(a) for a in self._attributes.values()},
            **dict.fromkeys(type_arguments, Binding(TYPE)),
        }

    def read(self) -> tuple[tuple[LiteralOperand, ...], tuple[Default, ...]]:
        """Mistakes are only reported."""
        literals, defaults = [], []
        given = self._node.get("literals", Map())
        for name, text in self._node.get("defaults", Map()).items():
            with self._scope.report.guard():
                defaults.append(self._default(name, text, given))
        # Literals are made in the order of the operands, and then other defaults.
        late = {each.member.variable for each in defaults if not each.is_fixed}
        waiting = {o.variable for o in self._operands.values() if o.name in given}
        order = list(self._operands)
        for name in sorted(given, key=lambda n: order.index(n) if n in order else -1):
            with self._scope.report.guard():
                literals.append(self._literal(name, given[name], late | waiting))
                waiting.discard(literals[-1].operand.variable)
        for each in defaults:
            if late.intersection(each.value.names()):
                where = self._node["defaults"][each.member.name].location
                self._scope.report.add(
                    where, "this depends on a default that is computed"
                )
        return tuple(literals), tuple(defaults)

    def _expression(self, text: Text, sort: Sort, names: Mapping[str, Binding]) -> Expr:
        snippet, variables = Snippet(text), Variables()
        variables.update(names)
        return Reader(snippet, self._scope, variables).expression(snippet.tree, sort)

    def _literal(
        self, name: Text, entry: Text | Map, hidden: set[str]
    ) -> LiteralOperand:
        if name not in self._operands:
            hint = suggestion(name, self._operands)
            raise Fault(name.location, f"'{name}' is not a single operand{hint}")
        names = {n: binding for n, binding in self._names.items() if n not in hidden}
        with_sizes = names | {SIZES: Binding(INTS, has_length=True)}
        if isinstance(entry, Text):
            entry = Map(type=entry)
        unsigned = entry.get("unsigned")
        # A member may have that name too.
        local = e.Name(f"{SIZES}#literal", sort=INTS)
        return LiteralOperand(
            self._operands[name],
            self._expression(entry["type"], TYPE, with_sizes).substitute(
                {SIZES: local}
            ),
            unsigned and self._expression(unsigned, BOOL, names),
        )

    def _default(self, name: Text, text: Text, literals: Map) -> Default:
        known: dict[str, Attribute | Value] = {
            **self._attributes,
            **{n: each for n, each in self._operands.items() if n in literals},
        }
        if name not in known:
            raise Fault(
                name.location,
                f"'{name}' is no required attribute, and not under 'literals'"
                + suggestion(name, known),
            )
        member = known[name]
        if isinstance(member, Value):
            return Default(member, self._expression(text, INT, {}))
        enum = enum_of(member.kind)
        if enum and text in dict(enum.cases):
            return Default(member, e.Constant(str(text), sort=STR))
        return Default(
            member, self._expression(text, sort_of(member.kind), self._names)
        )
