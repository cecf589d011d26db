"""Sorts an op's traits into those that opgen has, constraints, and what stays in C++."""

from __future__ import annotations

import re
from collections.abc import Iterator

from opgen.model.vocabulary import TRAITS
from opgen.model.words import snake_case

from . import upstream
from .catalog import Catalog, dialect_of
from .constraints import cpp
from .constraints.conditions import ConditionReader
from .constraints.relations import Relations
from .constraints.types import TypeReader
from .effects import effects_key, on_members
from .records import Record
from .signature import Signature

# By MLIR's convention, such a trait only implements `ConditionallySpeculatable`.
_is_speculation = re.compile(r"\w*Speculatable\w*ImplTrait").fullmatch


def _flattened(traits: list[Record]) -> Iterator[Record]:
    for trait in traits:
        if trait.is_a("TraitList"):
            yield from _flattened(trait.each("traits"))
        else:
            yield from _flattened(trait.each("baseInterfaces"))
            yield trait


class Traits:
    def __init__(
        self, op: Record, signature: Signature, catalog: Catalog, types: TypeReader
    ) -> None:
        self._op, self._signature, self._catalog = op, signature, catalog
        self._conditions = ConditionReader(signature, types)
        self.relations = Relations(signature, types)
        self.names: list[str] = []
        self.parents: list[str] = []
        self.terminator: str | None = None
        self.where: list[str | dict[str, str]] = []
        self.gaps: list[str] = []
        self.interfaces: set[str] = set()
        self._own_effects: list[Record] = []
        for trait in dict.fromkeys(_flattened(op.each("traits"))):
            self._add(trait)
        self.effects = effects_key(op, self._own_effects, signature)
        self._add_effects()
        self.relations.settle()
        self.where[:0] = dict.fromkeys(self.relations.conditions)
        self.gaps += self.relations.gaps

    def _add(self, trait: Record) -> None:
        if trait.is_a("PredTrait"):
            self._add_predicate(trait)
        elif trait.is_a("SideEffectsTraitBase"):
            is_pure = trait.is_a("MemoryEffects") and not trait.each("effects")
            if is_pure:
                self.names.append("pure")
            self._own_effects += trait.each("effects")
        elif trait.is_a("InterfaceTrait"):
            self._add_interface(trait)
        else:
            self._add_native(cpp.normalized(trait.text("trait")) or trait.title)

    def _add_effects(self) -> None:
        marked = [effect for effect, _ in on_members(self._op, self._signature)]
        for effect in (*marked, *self._own_effects):
            if known := upstream.EFFECTS.get(cpp.normalized(effect.text("effect"))):
                self._add_own(*known)
        is_recursive = "has_recursive_memory_effects" in self.names
        # MLIR adds these to the op's own, even if it declares that it has none.
        if self.effects or is_recursive:
            self.names = [name for name in self.names if name != "pure"]
        # With this interface, C++ may add effects that no record shows.
        if "MemoryEffectOpInterface" in self.interfaces:
            self.effects = []
        elif is_recursive and any(self._op.members("regions")):
            self.names.append("recursive_effects")

    def _add_own(self, name: str, summary: str) -> None:
        self._catalog.traits[name] = {"summary": summary}
        self.names.append(name)

    def _add_predicate(self, trait: Record) -> None:
        if self.relations.add(trait):
            return
        summary = " ".join(trait.text("summary").split()) or trait.title
        condition = self._conditions.read(trait.get("predicate"))
        if condition is None:
            self.gaps.append(summary)
        elif condition != "true":
            self.where.append(
                {"check": condition, "message": f"expected that {summary}"}
            )

    def _add_interface(self, trait: Record) -> None:
        name = trait.text("cppInterfaceName") or trait.title
        self.interfaces.add(name)
        if name in upstream.TRAITS and self._fits(upstream.TRAITS[name]):
            self.names.append(upstream.TRAITS[name])
        elif name in self._catalog.verifying_interfaces:
            self.gaps.append(f"the interface {name}")

    def _fits(self, name: str) -> bool:
        """Whether the op has the members that one of opgen's traits works on."""
        signature = self._signature
        kinds = {k: each.text() for k, each in signature.attributes.items()}
        has_region = any(self._op.members("regions"))
        return {
            "symbol": bool(re.search("SymbolName|Str", kinds.get("sym_name", ""))),
            "function": kinds.get("function_type") == "Type[function]" and has_region,
            "constant": "value" in kinds and len(signature.results) == 1,
            "symbol_table": has_region,
        }.get(name, True)

    def _add_native(self, code: str) -> None:
        head, _, rest = code.partition("<")
        name = head.rpartition("::")[2]
        classes = rest.rpartition(">")[0].split(",")
        if name in upstream.IMPLIED_TRAITS or self.relations.add_native(name):
            return
        if name in upstream.TRAITS:
            self._add_builtin(upstream.TRAITS[name])
        elif name == "HasParent" and (parents := self._op_names(classes)):
            self.parents = parents
        elif name == "SingleBlockImplicitTerminator" and (
            ops := self._op_names(classes)
        ):
            self.terminator = ops[0]
        else:
            if name in upstream.ELEMENT_TRAITS:
                self.relations.add_elements(*upstream.ELEMENT_TRAITS[name])
            elif name not in upstream.MARKER_TRAITS and not _is_speculation(name):
                self.gaps.append(f"the trait {code.removesuffix('::Impl')}")
            own = snake_case(name)
            if not rest and own.isidentifier() and own not in TRAITS:
                self._add_own(own, f"Stands for ODS's {name}.")

    def _add_builtin(self, name: str) -> None:
        signature = self._signature
        values = signature.operands if name.endswith("operands") else signature.results
        # With several variadics, opgen stores the sizes unasked.
        is_implied = (
            name.startswith("attr_") and sum(bool(v.wrapper) for v in values) > 1
        )
        if self._fits(name) and not is_implied:
            self.names.append(name)

    def _op_names(self, classes: list[str]) -> list[str]:
        """Return the ops behind C++ classes, or none unless all are in the dumps."""
        names = []
        for cls in classes:
            record = self._catalog.record_of(cls, "Op")
            if record is not None:
                names.append(f"{dialect_of(record)}.{record.text('opName')}")
            elif cls in upstream.OP_CLASSES:
                names.append(upstream.OP_CLASSES[cls])
            else:
                return []
        return names
