"""Turns patterns and kinds into constraints that take no less, and notes what they lose."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import assert_never

from opgen.ir.support.floats import FORMATS
from opgen.model import expressions as e
from opgen.model import kinds as k
from opgen.model import patterns as p
from opgen.model.entries import Definition
from opgen.model.expressions import Expr
from opgen.model.kinds import Atom, Enum, Kind
from opgen.model.patterns import Pattern
from opgen.model.references import BuiltinClass, Ref, TypeClass
from opgen.model.sorts import TYPE

from . import constraints as c
from .constraints import ANYTHING, Constraint
from .names import Symbols, quoted

_CLASSES = {
    BuiltinClass.INTEGER: c.builtin("!integer"),
    BuiltinClass.FLOAT: c.one_of(FORMATS),
    BuiltinClass.TENSOR: c.builtin("!tensor", "!unranked_tensor"),
    BuiltinClass.VECTOR: c.builtin("!vector"),
    BuiltinClass.MEMREF: c.builtin("!memref", "!unranked_memref"),
    BuiltinClass.COMPLEX: c.builtin("!complex"),
    BuiltinClass.TUPLE: c.builtin("!tuple"),
    BuiltinClass.FUNCTION: c.builtin("!function"),
}
_RANKED: dict[TypeClass, Constraint] = {
    BuiltinClass.TENSOR: c.builtin("!tensor"),
    BuiltinClass.MEMREF: c.builtin("!memref"),
}
_ATOMS = {
    Atom.BOOL: c.one_of(["true", "false"]),
    Atom.STR: c.builtin("#string"),
    Atom.ANY: ANYTHING,
    Atom.UNIT: c.Is("unit"),
    Atom.SYMBOL_NAME: c.builtin("#string"),
    Atom.VISIBILITY: c.one_of(map(quoted, ["public", "private", "nested"])),
    Atom.DICTIONARY: c.builtin("#dictionary"),
    Atom.AFFINE_MAP: c.builtin("#affine_map"),
    Atom.INTEGER_SET: c.builtin("#integer_set"),
    Atom.INT: c.builtin("#integer"),
    Atom.FLOAT: c.builtin("#float"),
    Atom.KEYWORD: c.builtin("#string"),
    Atom.SHAPE: c.builtin("#array"),
    Atom.ATTRIBUTE: ANYTHING,
    Atom.VERBATIM: ANYTHING,
}
_DENSE = c.builtin("#dense_typed_elements")


class Terms:
    """For one op, type or attribute."""

    def __init__(
        self,
        symbols: Symbols,
        definitions: Mapping[Ref, Definition],
        owner: Ref,
        attribute_names: Iterable[str] = (),
    ) -> None:
        self._symbols, self._definitions, self._owner = symbols, definitions, owner
        # What these stand for is the plain value of an attribute, out of IRDL's reach.
        self._attribute_names = frozenset(attribute_names)
        self._is_in_choice = False
        self._lost: list[str] = []

    def take_lost(self) -> list[str]:
        lost, self._lost = self._lost, []
        return list(dict.fromkeys(lost))

    def _lose(self, what: str, kept: Constraint = ANYTHING) -> Constraint:
        self._lost.append(what)
        return kept

    def pattern(self, pattern: Pattern) -> Constraint:
        text = f"'{pattern.text}'"
        match pattern:
            case p.Anything():
                return ANYTHING
            case p.Variable(name):
                return self._shared(name, text)
            case p.Exact(name):
                return c.Is(name)
            case p.IntegerOf():
                return self._lose(f"the signedness of {text}", c.builtin("!integer"))
            case p.InSet(_, inner):
                return self.pattern(inner)
            case p.Instance(cls):
                return self._class(cls, text)
            case p.Shaped():
                return self._shaped(pattern, text)
            case p.Parametric(cls, fields):
                return self._parametric(cls, dict(fields), text)
            case p.Either(parts):
                return self.either(parts, text)
            case p.Both(parts):
                return c.all_of([self.pattern(part) for part in parts])
            case p.Computed(expression):
                return self.expression(expression, text)
            case p.Static() | p.Where() | p.Sequence() | p.Rest():
                return self._lose(text)
            case _:
                assert_never(pattern)

    def either(self, parts: Iterable[Pattern], text: str) -> Constraint:
        outer, self._is_in_choice = self._is_in_choice, True
        choice, is_exact = c.loadable_choice([self.pattern(part) for part in parts])
        self._is_in_choice = outer
        if not is_exact:
            self._lose(f"which parameters go together in {text}")
        return choice

    def expression(self, expression: Expr, text: str) -> Constraint:
        if isinstance(expression, e.TypeOf):
            expression = expression.value
        if isinstance(expression, e.Name):
            return self._shared(expression.name, text)
        if isinstance(expression, e.ScalarType):
            return c.Is(expression.name)
        if isinstance(expression, e.MakeShaped | e.MakeType):
            return self._lose(
                f"the parameters of {text}", self._class(expression.cls, text)
            )
        if isinstance(expression, e.Constant):
            return self._constant(expression.value, text)
        return self._lose(text)

    def _constant(self, value: object, text: str) -> Constraint:
        if isinstance(value, bool):
            return c.Is("true" if value else "false")
        if isinstance(value, str):
            return c.Is(quoted(value))
        if isinstance(value, int) and value.bit_length() < 64:
            return c.Is(f"{value} : i64")
        return self._lose(text)

    def _shared(self, name: str, text: str) -> Constraint:
        # MLIR does not undo what an alternative has bound before it fails.
        if self._is_in_choice:
            return self._lose(f"the alternative {text}")
        if name in self._attribute_names:
            return self._lose(f"that {text} is the attribute's value")
        return c.Shared(name)

    def _class(self, cls: TypeClass, text: str) -> Constraint:
        if isinstance(cls, BuiltinClass):
            # A type of any dialect may be shaped.
            return _CLASSES.get(cls) or self._lose(text)
        if cls.section == "interfaces":
            return self._lose(f"the interface {text}")
        if symbol := self._symbols.reference(cls, self._owner):
            return c.Base(symbol)
        if cls.home is self._owner.home:
            return self._lose(text)
        return self._lose(f"{text}, which another dialect defines")

    def _shaped(self, pattern: p.Shaped, text: str) -> Constraint:
        cls, sizes = pattern.cls, pattern.sizes
        if pattern.takes_unranked:
            self._lose(f"the shape of {text}")
            sizes = None
        element, numbers = pattern.element, _numbers(sizes)
        if isinstance(cls, Ref):
            fields = {"element": element, "shape": sizes or p.ANYTHING}
            return self._parametric(cls, fields, text)
        # A tensor or a memref may have an encoding or a layout besides.
        is_vector = cls is BuiltinClass.VECTOR
        if is_vector and numbers is not None and isinstance(element, p.Exact):
            return c.Is(f"vector<{'x'.join([*numbers, element.name])}>")
        ranked = None if sizes is None else _RANKED.get(cls)
        kept = ranked or self._class(cls, text)
        if not isinstance(element, p.Anything):
            parts = "element type" if sizes is None else "element type and shape"
            return self._lose(f"the {parts} of {text}", kept)
        return kept if sizes is None else self._lose(f"the shape of {text}", kept)

    def _parametric(
        self, cls: TypeClass, fields: Mapping[str, Pattern], text: str
    ) -> Constraint:
        base = self._class(cls, text)
        given = {n: x for n, x in fields.items() if not isinstance(x, p.Anything)}
        if not given or not isinstance(base, c.Base):
            return base
        if not isinstance(cls, Ref) or cls not in self._definitions:
            return self._lose(f"the parameters of {text}", base)
        parts = []
        for parameter in self._definitions[cls].parameters:
            field = given.get(parameter.name, p.ANYTHING)
            if parameter.kind.is_a(Atom.SHAPE) and parameter.name in given:
                parts.append(self._shape(field, text))
            elif field.sort == TYPE or _has_one_spelling(parameter.kind):
                parts.append(self.pattern(field))
            else:
                parts.append(self._lose(f"'{parameter.name}' in {text}"))
        if all(part == ANYTHING for part in parts):
            return base
        return c.Parametric(base.reference, tuple(parts))

    def _shape(self, sizes: Pattern, text: str) -> Constraint:
        # Named sizes cannot be shared, since a dynamic one agrees with any other.
        numbers = _numbers(sizes)
        if numbers is None:
            return self._lose(f"the shape of {text}")
        return c.Is(f"[{', '.join(numbers)}]")

    def kind(self, kind: Kind) -> Constraint:
        text = f"'{kind.text}'"
        match kind:
            case k.AtomKind(atom):
                return _ATOMS[atom]
            case k.IntegerKind(scalar):
                return self._lose(f"the type {scalar}", c.builtin("#integer"))
            case k.FloatKind(scalar):
                return self._lose(f"the type {scalar}", c.builtin("#float"))
            case k.EnumKind(enum):
                return self._enum(enum, text)
            case k.ClassKind(ref):
                return self._class(ref, text)
            case k.SymbolKind(is_flat, targets):
                if is_flat:
                    self._lose("that the reference is flat")
                if targets:
                    self._lose("what the reference must name")
                return c.builtin("#symbol_ref")
            case k.TypeKind(pattern):
                found = self.pattern(pattern or p.ANYTHING)
                is_open = found == ANYTHING or isinstance(found, c.Shared)
                return c.all_of([c.builtin("#type"), found]) if is_open else found
            case k.NumberKind():
                return self._typed(kind, c.builtin("#integer", "#float"))
            case k.DenseKind():
                return self._typed(kind, _DENSE)
            case k.TypedKind():
                return self._lose(text)
            case k.ArrayKind(element, parts) | k.ListKind(element, parts):
                if element.is_a(Atom.ANY, Atom.ATTRIBUTE) and parts is None:
                    return c.builtin("#array")
                return self._lose(f"the elements of {text}", c.builtin("#array"))
            case k.DenseArrayKind():
                return self._lose(f"the elements of {text}", c.builtin("#dense_array"))
            case k.DenseIntsKind():
                return self._lose(f"the elements of {text}", _DENSE)
            case _:
                assert_never(kind)

    def _typed(self, kind: k.WithType, kept: Constraint) -> Constraint:
        if kind.pattern is None or isinstance(kind.pattern, p.Anything):
            return kept
        return self._lose(f"the type '{kind.pattern.text}'", kept)

    def _enum(self, enum: Enum, text: str) -> Constraint:
        if enum.attribute:
            return self._class(enum.ref, text)
        if enum.is_flags:
            return self._lose(f"the flags of {text}", c.builtin("#integer"))
        return c.one_of(f"{value} : {enum.storage}" for _, value in enum.cases)

    def parameter(self, kind: Kind) -> Constraint:
        """A parameter holds an enum's case itself, where an op holds its attribute."""
        return (
            self.cases(kind.enum) if isinstance(kind, k.EnumKind) else self.kind(kind)
        )

    def cases(self, enum: Enum) -> Constraint:
        if enum.is_flags:
            return self._lose(f"the flags of '{enum.name}'", c.builtin("#string"))
        return c.one_of(quoted(name) for name, _ in enum.cases)


def _numbers(sizes: Pattern | None) -> list[str] | None:
    """Return the sizes, if each is a number that any shaped type can have."""
    if not isinstance(sizes, p.Sequence):
        return None
    values = [each.expression for each in sizes.parts if isinstance(each, p.Computed)]
    constants = [each.value for each in values if isinstance(each, e.Constant)]
    numbers = [str(n) for n in constants if isinstance(n, int) and 0 < n < 2**63]
    return numbers if len(numbers) == len(sizes.parts) else None


def _has_one_spelling(kind: Kind) -> bool:
    """Whether equal values of a parameter are always equal attributes."""
    if isinstance(kind, k.EnumKind):
        values = [value for _, value in kind.enum.cases]
        return not kind.enum.is_flags and len(set(values)) == len(values)
    return kind.is_a(Atom.INT, Atom.BOOL, Atom.STR, Atom.KEYWORD)
