"""Reads the `match` of a rewrite rule: a tree of ops."""

from __future__ import annotations

import ast
from dataclasses import replace

from opgen.model.entries import Op
from opgen.model.members import Attribute
from opgen.model.patterns import Pattern, Variable
from opgen.model.rewrites import OpPattern, ValuePattern
from opgen.model.sorts import FLAGS, TYPE, TYPES, Sort, element_sort

from ..source.nodes import Text
from ..source.problems import Skip
from ..source.scope import Scope
from ..source.snippets import Snippet, subscript
from ..terms.bindings import Binding, Variables
from ..terms.kinds import attribute_binding
from ..terms.literals import denoted_pattern
from .expressions import RuleReader
from .op_calls import find_op, op_hint, read_op_call, result_named
from .steps import declare


class SourceReader:
    """Binds names from left to right. `mentions` has each as often as it is written."""

    def __init__(
        self, text: Text, scope: Scope, variables: Variables, either_order: bool
    ) -> None:
        self.variables, self._either_order = variables, either_order
        self.mentions: list[str] = []
        self.op_count = self.swap_count = 0
        self._snippet, self._scope = Snippet(text), scope
        self._reader = RuleReader(self._snippet, scope, self.variables)

    def read(self) -> OpPattern:
        return self._op(self._snippet.tree)

    def _op(self, node: ast.expr) -> OpPattern:
        name = subscript(node.func)[0] if isinstance(node, ast.Call) else None
        if name is None or not isinstance(node, ast.Call):
            raise self._snippet.fault(node, "write an op here, as name(operands)")
        declared = find_op(name, self._scope)
        if declared is None:
            if self._scope.is_partial:
                raise Skip
            hint = op_hint(name, self._scope)
            raise self._snippet.fault(node, f"unknown op '{name}'{hint}")
        call = read_op_call(node, declared, self._snippet)
        for choice, given in call.choices:
            raise self._snippet.fault(
                given, f"'{choice}' is for building only; match the result's type"
            )
        self.op_count += 1
        results = tuple(
            (result, self._pattern(given, TYPE if result.is_one else TYPES))
            for result, given in call.results
        )
        operands = [
            (operand, self._value(given, operand.sort))
            for operand, given in call.operands
        ]
        # What is left out must be absent, or a rule would drop it unawares.
        operands += [
            (operand, ValuePattern(items=()))
            for operand in call.op.operands[len(operands) :]
        ]
        attributes = tuple((a, self._attribute(a, node)) for a, node in call.attributes)
        parts = [(each, self._part(given, each.sort)) for each, given in call.parts]
        may_swap = self._either_order and _has_commuting_pair(call.op)
        self.swap_count += may_swap
        named = tuple((each, name) for each, name in parts if name)
        return OpPattern(call.op, results, tuple(operands), attributes, named, may_swap)

    def _part(self, node: ast.expr, sort: Sort) -> str:
        if not isinstance(node, ast.Name):
            raise self._snippet.fault(node, "write a name for this region or block")
        return self._name(node, sort)

    def _pattern(self, node: ast.expr, sort: Sort) -> Pattern:
        pattern = self._reader.pattern(node, sort)
        self.mentions += pattern.names()
        return pattern

    def _attribute(self, attribute: Attribute, node: ast.expr) -> Pattern:
        binding, before = attribute_binding(attribute), set(self.variables)
        if binding.sort == FLAGS and not isinstance(node, ast.Name):
            raise self._snippet.fault(
                node, "bind flags to a name, and test them with 'in' under 'where'"
            )
        pattern = self._pattern(node, binding.sort)
        for each in pattern.expressions():
            self._reader.checks().check_cases(each, attribute.name, binding.cases, node)
        for name in set(self.variables) - before:
            if isinstance(pattern, Variable):
                self.variables[name] = replace(binding, origin=(name, attribute))
            elif binding.sort != TYPE:
                self.variables[name] = replace(
                    self.variables[name],
                    may_be_unknown=binding.may_be_unknown,
                    kind=binding.kind,
                )
        return denoted_pattern(pattern, binding.kind)

    def _name(self, node: ast.Name, sort: Sort) -> str:
        if node.id == "_":
            return ""
        before = self.variables.get(node.id)
        if before is None or before.sort != sort:
            declare(node.id, self._snippet.locate(node), Binding(sort), self.variables)
        self.mentions.append(node.id)
        return node.id

    def _value(self, node: ast.expr, sort: Sort) -> ValuePattern:
        if isinstance(node, ast.Name):
            return ValuePattern(self._name(node, sort))
        if isinstance(node, ast.NamedExpr) and not isinstance(
            node.value, ast.Name | ast.Subscript | ast.NamedExpr
        ):
            name = self._name(node.target, sort)
            return replace(self._value(node.value, sort), name=name)
        if element := element_sort(sort):
            if not isinstance(node, ast.List):
                raise self._snippet.fault(
                    node, "this operand is a list; write a name, or patterns in [...]"
                )
            return ValuePattern(items=tuple(self._value(e, element) for e in node.elts))
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Name):
            name = self._name(node.value, sort)
            return ValuePattern(name, self._pattern(node.slice, TYPE))
        return self._result(node)

    def _result(self, node: ast.expr) -> ValuePattern:
        call = node.value if isinstance(node, ast.Attribute) else node
        if not isinstance(call, ast.Call):
            raise self._snippet.fault(
                node, "an operand is a name, name[type], an op with its operands, or _"
            )
        source = self._op(call)
        op, results = source.op, source.op.results
        if isinstance(node, ast.Attribute):
            results = (result_named(op, node, self._snippet),)
        if len(results) != 1:
            advice = f"; pick one, as in (...).{results[0].name}" if results else ""
            raise self._snippet.fault(
                node, f"{op.name} has {len(results)} results{advice}"
            )
        return ValuePattern(source=source, result=results[0])


def _has_commuting_pair(op: Op) -> bool:
    is_pair = [operand.arity for operand in op.operands] == ["one", "one"]
    return is_pair and "commutative" in op.traits
