"""Fits an op's format to ODS, with custom directives for what ODS would write otherwise."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from opgen.model import formats as f
from opgen.model import kinds as k
from opgen.model.entries import Op
from opgen.model.formats import Element, Format
from opgen.model.kinds import Atom, Kind
from opgen.model.members import Attribute, Member, Value
from opgen.model.patterns import Pattern
from opgen.model.problems import Problem
from opgen.model.references import Namespace, Ref
from opgen.model.words import camel_case
from opgen.plan.syntax.shape import item_of, left_out_region, may_be_left_out, syntax_of
from opgen.plan.syntax.slots import counted_sizes

from . import attributes, enums, names, syntax
from .formats import call, spelled_out
from .named_regions import NamedRegion, named_regions
from .omitted import OmittedTypes
from .text import cpp_string

# The parser and the printer in OpgenSyntax.h, by the name that ODS would like to call them.
_SHARED = {
    "Mixed": ("parseMixed", "printMixed"),
    "MapIndices": ("parseMapIndices", "printMapIndices"),
    "MapOperands": (
        "parseMapOperands<::mlir::AffineMapAttr>",
        "printMapOperands<::mlir::AffineMapAttr>",
    ),
    "SetOperands": (
        "parseMapOperands<::mlir::IntegerSetAttr>",
        "printMapOperands<::mlir::IntegerSetAttr>",
    ),
    "ResultTypes": ("parseResultTypes", "printResultTypes"),
    "ParenthesizedTypes": ("parseResultTypes", "printParenthesizedTypes"),
}


@dataclass(frozen=True)
class AttributeDirective:
    syntax: str
    storage: str
    is_optional: bool


@dataclass
class Directives:
    """The directives that a dialect's formats need, by their names."""

    home: Namespace
    # Those that have hooks.
    taken: set[str]
    attributes: dict[AttributeDirective, str] = field(default_factory=dict)
    functions: dict[str, tuple[Op, bool]] = field(default_factory=dict)
    omitted: dict[str, OmittedTypes] = field(default_factory=dict)
    shared: dict[tuple[str, str], str] = field(default_factory=dict)
    regions: list[NamedRegion] = field(default_factory=list)

    def free_name(self, wish: str) -> str:
        name, count = wish, 1
        while name in self.taken:
            count += 1
            name = f"{wish}{count}"
        self.taken.add(name)
        return name

    def of_attribute(self, attribute: Attribute, is_optional: bool, text: str) -> str:
        kind = attribute.kind
        key = AttributeDirective(text, attributes.storage(kind, self.home), is_optional)
        if key not in self.attributes:
            start = "Optional" if is_optional else ""
            self.attributes[key] = self.free_name(start + _title(kind))
        return f"custom<{self.attributes[key]}>(${names.declared(attribute)})"

    def of_shared(self, element: f.Directive) -> str:
        wish, first = element.name.title().replace("-", ""), element.members()[0]
        if element.name == "type-list":
            wish = "ResultTypes"
        elif isinstance(first, Attribute) and first.kind.is_a(Atom.INTEGER_SET):
            wish = "SetOperands"
        if (key := _SHARED[wish]) not in self.shared:
            self.shared[key] = self.free_name(wish)
        return call(self.shared[key], element.arguments)


def format_in_ods(op: Op) -> Format | None:
    """Return the op's format, unless hooks take its place or C++ cannot read it."""
    if op.format is None or has_hooks_for_text(op):
        return None
    return None if left_out_region(op, op.format) else op.format


def has_hooks_for_text(op: Op) -> bool:
    return bool(op.hook("parse") and op.hook("print"))


def print_guards(op: Op, format: Format, directives: Directives) -> Iterator[str]:
    """Yield C++ for what must hold of `op`, or else it prints in generic form."""
    if format.has(f.NoDictionary):
        listed = ", ".join(map(cpp_string, shown_attributes(op)))
        yield f"syntax::hasOnly(op, {{{listed}}})"
    yield from (each.guard for each in directives.regions if each.op is op)
    for element in format.all_elements:
        if isinstance(element, f.Directive) and element.name.startswith("map-"):
            affine, operands = map(names.getter, element.members())
            yield f"syntax::takesAll(op.{affine}Attr(), op.{operands}())"


def _title(kind: Kind) -> str:
    if isinstance(kind, k.ListKind) and kind.alias is None:
        return f"{_title(kind.element)}List"
    text = kind.alias.key if kind.alias else kind.text.partition("[")[0]
    return names.identifier(camel_case(text.strip())) + "Value"


def shown_attributes(op: Op) -> list[str]:
    """Return the attributes that have a place of their own, or follow from the text."""
    assert op.format is not None
    members = (each for element in op.format.elements for each in element.members())
    shown = [each.name for each in members if isinstance(each, Attribute)]
    if op.format.has(f.Signature):
        shown += f.SIGNATURE_ATTRIBUTES
    return [*shown, *counted_sizes(op, op.format)]


def op_format(
    op: Op,
    format: Format,
    omitted: OmittedTypes,
    directives: Directives,
    problems: list[Problem],
) -> list[str]:
    replaced: dict[Element, str] = {}
    flags = syntax_of(op, format).flags
    elements = format.all_elements
    firsts = {each.first for each in elements if isinstance(each, f.Group)}
    in_clauses = {x for e in elements if isinstance(e, f.Clause) for x in e.elements}
    open_lists = set(_open_type_lists(format.elements, ()))
    for element in elements:
        member = f.subject_of(element)
        if (cls := item_of(element).stripped) and cls.home.is_bundled:
            message = f"in C++, '{cls.home.dialect}.{cls.key}' always has its name"
            advice = "write qualified(...), so that both languages agree"
            problems.append(
                Problem(element.location, f"{message}; {advice}", "warning")
            )
        if isinstance(member, Attribute) and member not in flags:
            is_alone = may_be_left_out(element) and element not in firsts
            if element in in_clauses and _is_only_member(element, elements):
                is_alone = False
            is_optional = is_alone or element in firsts
            text = _attribute(element, member, is_optional, directives)
            replaced[element] = f"({text}^)?" if is_alone else text
        elif isinstance(element, f.Types) and isinstance(member, Value):
            # The constraint may name a class that the pattern only implies.
            source = omitted.sharing.get(member, member).pattern
            is_named = isinstance(source.common_class(), Ref) or _is_one_class(source)
            if is_named and member.is_one and item_of(element).stripped is None:
                replaced[element] = f"qualified(type(${names.declared(member)}))"
            elif element in open_lists:
                replaced[element] = f"custom<TypeList>(type(${names.declared(member)}))"
        elif isinstance(element, f.Token) and element.text in ("|", "/"):
            name = "OptionalMark" if element in firsts else "Mark"
            replaced[element] = f"""custom<{name}>("'{element.text}'")"""
        elif isinstance(element, f.Custom):
            replaced[element] = _custom(op, element, problems)
        elif isinstance(element, f.Directive) and element.region is None:
            replaced[element] = directives.of_shared(element)
    for named in named_regions(op, format, directives.free_name, problems):
        directives.regions.append(named)
        replaced.update(named.replacements(format))
    end = []
    if format.has(f.Signature):
        replaced |= _function(op, format, directives, problems)
    if omitted.worked_out:
        name = directives.free_name(f"{names.class_of(op.ref)}Types")
        directives.omitted[name] = omitted
        end.append(f"`` custom<{name}>({', '.join(omitted.arguments())})")
    if format.has(f.NoDictionary):
        end.append("`` custom<NoDictionary>(attr-dict)")
    return spelled_out(format.elements, replaced, " ".join(end))


def _open_type_lists(
    elements: Sequence[Element], present: Collection[Member]
) -> Iterator[Element]:
    """Yield the lists of types that may be empty, which ODS would refuse to read."""
    for element in elements:
        member = f.subject_of(element)
        if isinstance(element, f.Group):
            anchors = (
                () if element.anchor not in element.then else element.anchor.members()
            )
            rest = [each for each in element.then if each is not element.first]
            yield from _open_type_lists(rest, [*present, *anchors])
            yield from _open_type_lists(element.otherwise, present)
        elif isinstance(element, f.Types) and member and not element.is_anchor:
            if member.arity == "variadic" and member not in present:
                yield element


def _is_one_class(pattern: Pattern) -> bool:
    """Whether alternatives have one constraint, as `A[i8] | A[i16]` may."""
    classes = {each.common_class() for each in pattern.choices()}
    return len(classes) == 1 and isinstance(classes.pop(), Ref)


def _custom(op: Op, custom: f.Custom, problems: list[Problem]) -> str:
    """ODS hands a directive single members only."""

    def narrowed(element: Element) -> Element:
        if isinstance(element, f.Types | f.Reference):
            return replace(element, target=narrowed(element.target))
        if isinstance(element, f.Section):
            members = getattr(op, element.name)
            if [each.arity for each in members] == ["variadic"]:
                return f.Variable(members[0], location=element.location)
            message = f"in ODS, a custom directive cannot take '{element.name}'"
            problems.append(Problem(element.location, f"{message}; name each member"))
        return element

    arguments = tuple(map(narrowed, custom.arguments))
    plain = replace(custom, arguments=arguments, is_anchor=False)
    return " ".join(spelled_out([plain]))


def _is_only_member(element: Element, elements: tuple[Element, ...]) -> bool:
    clauses = (each for each in elements if isinstance(each, f.Clause))
    return any(element in c.elements and len(c.members()) == 1 for c in clauses)


def _attribute(
    element: Element, attribute: Attribute, is_optional: bool, directives: Directives
) -> str:
    kind, variable = attribute.kind, f"${names.declared(attribute)}"
    if element.is_qualified:
        if not is_optional and not _has_short_form(kind):
            return f"qualified({variable})"
        text = f"{syntax.SYNTAX}Full<{attributes.storage(kind, directives.home)}>"
    elif _is_as_in_ods(kind, is_optional, directives.home):
        return variable
    else:
        text = syntax.of_attribute(kind)
    return directives.of_attribute(attribute, is_optional, text)


def _has_short_form(kind: Kind) -> bool:
    """Whether ODS shortens it even under `qualified`."""
    if isinstance(kind, k.EnumKind):
        return kind.enum.attribute is None
    return isinstance(kind, k.IntegerKind | k.FloatKind | k.SymbolKind | k.AtomKind)


def _is_as_in_ods(kind: Kind, is_optional: bool, home: Namespace) -> bool:
    if isinstance(kind, k.EnumKind):
        enum = kind.enum
        if enum.attribute:
            return enum.style == "angle" and not is_optional
        is_own = enum.ref.home is home and enums.is_plain_integer(enum)
        return is_own and enum.style == "keyword" and enums.has_ods_text(enum)
    if isinstance(kind, k.ListKind | k.DenseIntsKind) or kind.is_a(Atom.VISIBILITY):
        return False
    is_sought = kind.is_a(Atom.STR, Atom.SYMBOL_NAME, Atom.ANY)
    return is_sought or isinstance(kind, k.ArrayKind) or not is_optional


def _function(
    op: Op, format: Format, directives: Directives, problems: list[Problem]
) -> dict[Element, str]:
    """One directive reads all from the signature to the body, whose arguments it names."""
    signature = next(e for e in format.all_elements if isinstance(e, f.Signature))
    elements, body = format.elements, op.regions[0]
    start = elements.index(signature) if signature in elements else len(elements)
    if len(rest := elements[start + 1 : start + 3]) == 2:
        dictionary, last = rest
        is_optional = isinstance(last, f.Group)
        inner = f.children_of(last) if is_optional else (last,)
        has_keyword = isinstance(dictionary, f.Dictionary) and dictionary.has_keyword
        known = {each.name for each in op.attributes}
        is_whole = known.issuperset(f.SIGNATURE_ATTRIBUTES)
        if has_keyword and is_whole and list(map(f.member_of, inner)) == [body]:
            name = directives.free_name(f"{names.class_of(op.ref)}Function")
            directives.functions[name] = op, is_optional
            listed = ", ".join(f"${each}" for each in f.SIGNATURE_ATTRIBUTES)
            call = f"custom<{name}>({listed}, attr-dict, ${names.declared(body)})"
            return {signature: f"`` {call}", dictionary: "", last: ""}
    problems.append(
        Problem(
            signature.location,
            "in ODS, function-signature needs 'arg_attrs' and 'res_attrs', and behind it "
            "attr-dict-with-keyword and the body; write that, or 'parse' and 'print' hooks",
        )
    )
    return {}
