"""Typed stubs for the hooks that a dialect's specs name."""

from __future__ import annotations

import keyword
import re
from dataclasses import dataclass

from opgen.model import expressions as terms
from opgen.model.entries import (
    Attribute,
    Definition,
    Dialect,
    Element,
    Entry,
    Function,
    Hook,
    Parameter,
    Region,
    Successor,
)

from ..interface import Target
from .context import Context
from .names import local_name
from .op_parser import slot_annotation
from .parameters import annotation
from .source import Locals, docstring, literal

_SORTS = {terms.TYPE: "ir.Type", terms.VALUE: "ir.Value", terms.INTS: "tuple[int, ...]",
          terms.TYPES: "tuple[ir.Type, ...]", terms.VALUES: "tuple[ir.Value, ...]"}  # fmt: skip
_MOST_OWNERS = 3


@dataclass(frozen=True, slots=True)
class Stub:
    source: str
    # Import statements that only its annotations need.
    typing_imports: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Stubs:
    """`header` starts a new hooks module. Stubs need its imports: `annotations`, `ir`."""

    header: str
    functions: dict[str, Stub]


class _StubContext(Context):
    """Names every class by its package, as a module outside that package must."""

    def __init__(self, dialect: Dialect, target: Target) -> None:
        super().__init__(dialect, "")
        self._target = target
        self.imports: set[str] = set()

    def ref(self, ref: terms.Ref) -> str:
        if not ref.package:
            return f"ir.{ref.name}"
        root = "opgen.dialects" if ref.is_bundled else self._target.package
        if keyword.iskeyword(ref.package):
            return self.name("Any")
        self.imports.add(
            f"from {'.'.join(filter(None, [root, ref.package, ref.module]))} import {ref.name}"
        )
        return ref.name

    def name(self, name: str) -> str:
        self.imports.add(
            f"from {'typing' if name == 'Any' else 'collections.abc'} import {name}"
        )
        return name


def stubs(dialect: Dialect, target: Target) -> Stubs:
    owners: dict[str, tuple[Hook, list[Entry]]] = {}
    for entry in (*dialect.definitions, *dialect.ops, *dialect.borrowers):
        for hook in entry.hooks:
            if (hook.package, hook.is_bundled) == (dialect.package, False):
                owners.setdefault(hook.name, (hook, []))[1].append(entry)
    if dialect.verify_attribute is not None:
        owners[dialect.verify_attribute.name] = dialect.verify_attribute, []
    functions = {}
    for name, (hook, entries) in owners.items():
        context = _StubContext(dialect, target)
        functions[name] = _stub(name, *_signature(hook, entries, context), context)
    for function in (f for module in dialect.modules for f in module.functions):
        about = function.summary or "Compute this for the rules that call it."
        functions[function.name] = _stub(
            function.name,
            _function_signature(function),
            about,
            _StubContext(dialect, target),
        )
    about = docstring(
        f"Hand-written parts of the {dialect.name} dialect. opgen only ever adds stubs here."
    )
    return Stubs(
        f"{about}\n\nfrom __future__ import annotations\n\nfrom opgen import ir\n",
        functions,
    )


def _stub(name: str, signature: str, about: str, context: _StubContext) -> Stub:
    source = f"def {name}{signature}:\n    {docstring(about, indent=4)}\n    raise ir.UnfilledHook({literal(name)}, __file__)\n"
    used = (
        line
        for line in sorted(context.imports)
        if re.search(rf"\b{line.split()[-1]}\b", signature)
    )
    return Stub(source, tuple(used))


def _function_signature(function: Function) -> str:
    locals = Locals(())
    arguments = ", ".join(
        f"{locals.fresh(n)}: {_SORTS.get(sort, sort)}" for n, sort in function.arguments
    )
    return f"({arguments}) -> {_SORTS.get(function.returns, function.returns)}"


def _signature(
    hook: Hook, entries: list[Entry], context: _StubContext
) -> tuple[str, str]:
    if not entries:
        about = "Raise ir.Error if this attribute may not be on the op, or on its argument or result of `type`."
        return (
            "(op: ir.Operation, name: str, value: ir.Attribute, type: ir.Type | None) -> None",
            about,
        )
    first = entries[0]
    noun, base = ("op", "ir.Operation")
    if isinstance(first, Definition):
        noun, base = (
            ("type", "ir.Type") if first.is_type else ("attribute", "ir.Attribute")
        )
    refs = list(dict.fromkeys(entry.ref for entry in entries))
    is_few = len({ref.name for ref in refs}) == len(refs) <= _MOST_OWNERS
    is_plain = all(map(context.is_own, refs))
    owner = " | ".join(map(context.ref, refs)) if is_few and is_plain else base
    is_op = noun == "op"
    if hook.role.startswith("custom"):
        assert first.format is not None
        element = next(
            e
            for e in first.format.walk()
            if e.location == hook.location and e.form == "custom"
        )
        return _custom(
            element, hook.role == "custom_parse", owner if is_op else "", context
        )
    if hook.role == "name_results":
        return (
            f"(op: {owner}) -> {context.name('Sequence')}[str | None]",
            "Return a name for each result, or None for a number.",
        )
    return {
        "verify": (f"({noun}: {owner}) -> None", f"Raise ir.Error with a message if the {noun} is not valid."),
        "verify_symbols": (f"(op: {owner}, symbols: ir.SymbolTable) -> None", "Raise ir.Error if the op does not fit the symbols that it names."),
        "parse": (f"(p: ir.{'Parser' if is_op else 'AttributeParser'}, cls: type[{owner}]) -> {base}",
                  f"Read what follows the {noun}'s name, and return {'p.create(cls, ...)' if is_op else 'cls(...)'}."),
        "print": (f"(p: ir.Printer, op: {owner}) -> None", "Write what follows the op's name, with p.write.") if is_op
                 else (f"({noun}: {owner}) -> str", f"Return what follows the {noun}'s name."),
        "methods": (f"(self: {owner}) -> object", "A method of the class. Give it any further arguments and result."),
        "class_methods": (f"(cls: type[{owner}]) -> object", "A class method. Give it any further arguments and result."),
    }[hook.role]  # fmt: skip


def _custom(
    element: Element, is_parser: bool, op: str, context: _StubContext
) -> tuple[str, str]:
    taken: set[str] = {"op"}

    def declared(child: Element) -> tuple[str, str]:
        inner = child.children[0] if child.form == "type" else child
        wish = (inner.member.name if inner.member else inner.form) + "_type" * (
            child.form == "type"
        )
        taken.add(name := local_name(wish, taken))
        if isinstance(child.member, Parameter):
            return name, annotation(child.member, context)
        return name, slot_annotation(child) if is_parser else _printed(child, context)

    items = [
        (
            child.form == "ref",
            *declared(child.children[0] if child.form == "ref" else child),
        )
        for child in element.children
    ]
    if not is_parser:
        arguments = [f"{name}: {type}" for _, name, type in items]
        if not op:
            return (
                f"({', '.join(arguments)}) -> str",
                f"Return the text of custom<{element.text}>.",
            )
        return (
            f"({', '.join(['p: ir.Printer', f'op: {op}', *arguments])}) -> None",
            f"Write custom<{element.text}> with p.write.",
        )
    arguments = [
        f"p: ir.{'Parser' if op else 'AttributeParser'}",
        *(f"{n}: {t}" for is_ref, n, t in items if is_ref),
    ]
    names, types = [n for is_ref, n, _ in items if not is_ref], [
        t for is_ref, _, t in items if not is_ref
    ]
    returns = (
        f"tuple[{', '.join(types)}]"
        if len(types) > 1
        else types[0] if types else "None"
    )
    return (
        f"({', '.join(arguments)}) -> {returns}",
        f"Read custom<{element.text}> and return {', '.join(names) or 'nothing'}.",
    )


def _printed(element: Element, context: Context) -> str:
    """Return the type of what a custom directive's printer gets for an element."""
    member = element.children[0].member if element.form == "type" else element.member
    if element.form == "attr-dict":
        return f"{context.name('Mapping')}[str, ir.Attribute]"
    if isinstance(member, Attribute):
        return "ir.Attribute" + " | None" * (not member.is_one)
    item = (
        "ir.Region"
        if isinstance(member, Region)
        else "ir.Block" if isinstance(member, Successor) else "ir.Value"
    )
    item = "ir.Type" if element.form == "type" else item
    arity = "variadic" if member is None else member.arity
    for _ in range({"variadic": 1, "groups": 2}.get(arity, 0)):
        item = f"{context.name('Sequence')}[{item}]"
    return item + " | None" * (arity == "optional")
