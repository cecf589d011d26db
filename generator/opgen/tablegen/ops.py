"""Carries over one op."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from opgen.backends.python.names import class_name
from opgen.model.members import variable_name

from . import prose, upstream
from .catalog import Catalog, Node, cpp_name, dialect_of
from .constraints.type_sets import Types
from .constraints.types import TypeReader
from .records import Record
from .signature import Signature, read_signature
from .traits import Traits

_BLOCKS = {
    "SizedRegion": "one",
    "MaxSizedRegion": "at_most_one",
    "MinSizedRegion": "at_least_one",
}
_DEFAULT_DIALECT = re.compile(r'getDefaultDialect\(\)\s*\{\s*return\s+"(\w+)"')
_VERIFIERS = {
    "hasVerifier": "the C++ verifier",
    "hasRegionVerifier": "the C++ region verifier",
}


def op_keys(ops: Sequence[Record]) -> dict[str, Record]:
    """An op goes by its own name if that can be a key, and else by a free one like it."""
    taken = {op.text("opName") for op in ops}
    keys = {}
    for op in ops:
        key = op.text("opName")
        if not re.fullmatch(r"[A-Za-z_][\w.$]*", key, re.ASCII):
            key = re.sub(r"[^\w.$]", "_", key, flags=re.ASCII)
            key = key if key[:1].isalpha() else f"op_{key}"
            while key in taken:
                key += "_op"
            taken.add(key)
        keys[key] = op
    return keys


def op_node(
    op: Record,
    key: str,
    catalog: Catalog,
    types: TypeReader,
    refused: Mapping[str, str],
) -> Node:
    """`refused` says why the spec language turned down a key of this op, by that key."""
    if not re.fullmatch(r"\w[\w.$-]*", op.text("opName"), re.ASCII):
        raise op.error("a spec cannot give an op this name")
    signature = read_signature(op, catalog, types)
    checks = [text for flag, text in _VERIFIERS.items() if op.number(flag)]
    checks += _member_gaps(signature)
    if "members" in refused:
        _loosen(signature)
        checks.append(f"the members' constraints ({refused['members']})")
    traits = Traits(op, signature, catalog, types)
    declared = traits.relations.declarations()
    where = [*_attribute_conditions(signature), *traits.where]
    if "where" in refused:
        checks += [each if isinstance(each, str) else each["check"] for each in where]
        where = []
    if "parent" in refused:
        checks.append(f"its parent is {' or '.join(traits.parents)}")
        traits.parents = []
    regions = _regions(op, traits.terminator, checks)
    format, syntax = _format(op, signature, refused.get("format"))
    original = prose.format_of(op)
    # Scripts that finish an import look for such a format under `unported`.
    has_custom = bool(prose.custom_directives(original))
    declaration = op.text("extraClassDeclaration") + op.text("extraClassDefinition")
    default_dialect = _DEFAULT_DIALECT.search(declaration)
    return {
        "mnemonic": None if key == op.text("opName") else op.text("opName"),
        "class": _class(op, key, catalog),
        **prose.documentation(op),
        "traits": list(dict.fromkeys(traits.names)),
        "parent": traits.parents[0] if len(traits.parents) == 1 else traits.parents,
        "default_dialect": default_dialect and default_dialect[1],
        "attributes": {name: declared[name] for name in signature.attributes},
        "operands": {value.name: declared[value.name] for value in signature.operands},
        "results": {value.name: declared[value.name] for value in signature.results},
        "regions": regions,
        "successors": {
            name or f"successor{index}": {"variadic": each.is_a("VariadicSuccessor")}
            for index, (name, each) in enumerate(op.members("successors"))
        },
        "where": where,
        "effects": [] if "members" in refused else traits.effects,
        "result_names": _result_names(op, signature, traits),
        "format": format,
        "unported": {
            "checks": list(dict.fromkeys(checks + traits.gaps)),
            "syntax": syntax,
            "format": original if format is None or has_custom else None,
        },
    }


def _class(op: Record, key: str, catalog: Catalog) -> str | None:
    own, usual = cpp_name(op).rpartition("::")[2], class_name(key)
    wish = own.removesuffix("Op")
    if op.is_anonymous or not wish[:1].isupper() or "_" in wish:
        wish = usual
    name = catalog.claim(wish, f"{wish.rstrip('_')}Op")
    return None if name == usual else name


def _member_gaps(signature: Signature) -> list[str]:
    gaps = {name: each.gaps for name, each in signature.attributes.items()}
    gaps |= {name: list(each.types.gaps) for name, each in signature.values.items()}
    return [f"{name}: {', '.join(items)}" for name, items in gaps.items() if items]


def _loosen(signature: Signature) -> None:
    for value in signature.values.values():
        value.types = Types()
    for attribute in signature.attributes.values():
        attribute.is_optional |= attribute.default is not None
        attribute.types, attribute.default = Types(), None
        if attribute.enum is not None:
            attribute.kind, attribute.syntax_gap = "Any", "the cases of its enum"


def _attribute_conditions(signature: Signature) -> list[str]:
    return [
        condition.format(variable_name(name))
        for name, attribute in signature.attributes.items()
        for condition in attribute.conditions
    ]


def _regions(op: Record, terminator: str | None, checks: list[str]) -> Node:
    regions = {}
    for index, (name, record) in enumerate(op.members("regions")):
        is_variadic = record.is_a("VariadicRegion")
        peers = record.dump.instances("Region") if is_variadic else [record]
        # A variadic region keeps only the predicate of the one that it repeats.
        alike = [r for r in peers if r.find("predicate") == record.find("predicate")]
        sized = (v for r in alike for k, v in _BLOCKS.items() if _is_sized(r, k))
        blocks = next(sized, "any")
        if blocks == "any" and not any(r.name == "AnyRegion" for r in alike):
            checks.append(f"{name}: {record.text('summary') or record.title}")
        regions[name or f"region{index}"] = {
            "blocks": None if blocks == ("one" if terminator else "any") else blocks,
            "terminator": terminator,
            "variadic": is_variadic,
        }
    return regions


def _is_sized(region: Record, cls: str) -> bool:
    test = region.get("predicate").text("predExpr")
    return region.is_a(cls) and bool(re.search(r"\$_self, 1\)", test))


def _result_names(op: Record, signature: Signature, traits: Traits) -> list[str]:
    if "OpAsmOpInterface" in traits.interfaces:
        return upstream.RESULT_NAMES.get(f"{dialect_of(op)}.{op.text('opName')}", [])
    # ODS names the results of an op that has several. A variadic would shift the rest.
    names = [name for name, _ in op.members("results")]
    is_fixed = not any(value.wrapper for value in signature.results[:-1])
    return names if len(names) > 1 and any(names) and is_fixed else []


def _format(
    op: Record, signature: Signature, refusal: str | None
) -> tuple[str | None, list[str]]:
    """Return the format if it can be used, and what keeps the syntax from being whole."""
    format = prose.format_of(op)
    if not format:
        return None, ["a C++ parser"] if op.number("hasCustomAssemblyFormat") else []
    custom = prose.custom_directives(format)
    if refusal:
        return None, [*custom, refusal]
    # A hook reads and writes its arguments in its own way.
    pieces = prose.split_at_custom(format)
    declared = " ".join(pieces[::2])
    gaps = [
        f"{name}: {attribute.syntax_gap}"
        for name, attribute in signature.attributes.items()
        if attribute.syntax_gap and re.search(rf"(?<!qualified\()\${name}\b", declared)
    ]
    if gaps:
        return None, [*custom, *gaps]
    pieces[::2] = [_adapted(piece, signature, gaps) for piece in pieces[::2]]
    return "".join(pieces), [*custom, *dict.fromkeys(gaps)]


def _adapted(format: str, signature: Signature, gaps: list[str]) -> str:
    """Return a part of a format that makes opgen write what MLIR does."""
    for name, attribute in signature.attributes.items():
        if attribute.is_bare:
            # MLIR's printer for it starts with a space, which formats make up for.
            format = re.sub(rf"(?<!\S)`` ?(?=\${name}\b)", "", format)
    for value in signature.values.values():
        plain = rf"(?<!qualified\()\btype\( ?\${value.name} ?\)"
        if value.wrapper or not re.search(plain, format):
            continue
        if value.lacks:
            gaps.append(f"{value.name}: the short form of {value.lacks}")
        elif not value.is_short and value.is_of_dialect:
            # opgen would shorten a type that the original writes in full.
            format = re.sub(plain, r"qualified(\g<0>)", format)
    return format
