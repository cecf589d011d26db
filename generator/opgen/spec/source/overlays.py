"""`overlay`: additions to entries that other files define, such as imported ones."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from opgen.model.problems import Location

from .inheritance import flattened, merge
from .nodes import List, Map, Text
from .problems import Fault, Skip, suggestion
from .scope import Declared, Scope
from .snippets import Snippet

_SECTIONS = {
    "ops": "op",
    "types": "type",
    "attributes": "attribute",
    "traits": "trait",
    "sets": "set",
}
_MEMBERS = {
    "operands": "operand",
    "results": "result",
    "attributes": "attribute",
    "regions": "region",
    "successors": "successor",
    "parameters": "parameter",
}
_before_comment = re.compile(r"""^(?:[^#"']|"[^"]*"|'[^']*')*""")
_wrapped = re.compile(
    r"\s*(Optional|Variadic|VariadicOfVariadic)\s*\[(.*)\]\s*", re.DOTALL
).fullmatch


def apply_overlays(scope: Scope) -> None:
    """Call once all dialects are read, since an overlay may extend their bases."""
    overlays = {n: f["overlay"] for n, f in scope.files.items() if "overlay" in f}
    if not overlays:
        return
    entries: dict[str, dict[str, list[Declared]]] = {
        section: {key: [each] for key, each in scope.sections.get(section, {}).items()}
        for section in _SECTIONS
    }
    for op in scope.ops:
        entries["ops"].setdefault(op.key, []).append(op)
    for file, overlay in overlays.items():
        for section in _SECTIONS:
            for key, node in overlay.get(section, {}).items():
                with scope.report.guard():
                    addition = Declared(section, key, node, scope, file, False)
                    _apply(_target(addition, entries[section]), addition)
    ported = [item for each in overlays.values() for item in each.each("ported")]
    _strike_everywhere(ported, scope)


def _target(addition: Declared, entries: dict[str, list[Declared]]) -> Declared:
    key, noun = addition.key, _SECTIONS[addition.section]
    found = entries.get(key, [])
    if len(found) > 1:
        raise Fault(key.location, f"several ops have the key '{key}'; rename one")
    if found:
        return found[0]
    if addition.scope.is_partial:
        raise Skip
    advice = suggestion(key, entries) or "; remove it from the overlay"
    raise Fault(key.location, f"the dialect has no {noun} '{key}'{advice}")


def _apply(target: Declared, addition: Declared) -> None:
    if target.is_broken:
        raise Skip
    if target.section == "sets":
        target.node = addition.node
        return
    whole, own = flattened(target), flattened(addition)
    base, patch = _without(whole, "extends", "example"), _without(own, "extends")
    # An example is not inherited.
    patch.pop("example", None)
    for node in (target.node, addition.node):
        if "example" in node:
            patch["example"] = node["example"]
    is_retyped = "parameters" in patch and _is_verbatim(base)
    if is_retyped:
        base = _without(base, "parameters", "format")
    else:
        _check_members(target, base, patch)
    for section in ("operands", "results"):
        if section in patch:
            patch[section] = _narrowed(base.get(section, Map()), patch[section])
    _replace_node(target, merge(base, patch, top=True))
    if is_retyped or "format" in patch or "parse" in patch:
        _mark_ported(target, _unported(target, "syntax"))


def _replace_node(entry: Declared, node: Map) -> None:
    entry.node = node
    # What was flattened from the old one.
    entry.results.clear()


def _unported(entry: Declared, *parts: str) -> list[Text]:
    gaps = entry.node.get("unported", Map())
    return [item for part in parts for item in gaps.each(part)]


def _mark_ported(entry: Declared, items: list[Text]) -> None:
    node = _without(entry.node)
    node["ported"] = List([*node.each("ported"), *items])
    node["ported"].location = node.location
    _replace_node(entry, node)


def _without(node: Map, *keys: str) -> Map:
    copy = Map({key: value for key, value in node.items() if key not in keys})
    copy.location = node.location
    return copy


def _is_verbatim(node: Map) -> bool:
    return list(node.get("parameters", {}).values()) == ["Verbatim"]


def _check_members(target: Declared, base: Map, patch: Map) -> None:
    """An overlay adds no member, or one that was renamed would come back."""
    report = target.scope.report
    with report.stage():
        for section, noun in _MEMBERS.items():
            known = base.get(section, {})
            for name in patch.get(section, ()):
                if name not in known:
                    listed = ", ".join(known) or "none"
                    advice = suggestion(name, known) or f"; it has {listed}"
                    report.add(
                        name.location, f"'{target.key}' has no {noun} '{name}'{advice}"
                    )


class _Piece(NamedTuple):
    """Some characters of a scalar."""

    text: Text
    start: int
    end: int

    def __str__(self) -> str:
        return self.text[self.start : self.end]


class _Spliced(Text):
    """A pattern put together from several, whose mistakes are shown where they stand."""

    pieces: Sequence[_Piece | str]

    def at(self, offset: int) -> Location:
        for piece in self.pieces:
            if isinstance(piece, _Piece) and offset < len(str(piece)):
                return piece.text.at(piece.start + max(offset, 0))
            offset -= len(str(piece))
        return self.location


def _narrowed(members: Map, additions: Map) -> Map:
    narrowed = _without(additions)
    for name, text in additions.items():
        narrowed[name] = _both(name, members[name], text)
    return narrowed


def _unwrapped(text: Text) -> tuple[str, _Piece]:
    """Return how many values a member has, and the pattern for each."""
    # A pattern that is not well formed would change its meaning beside another.
    Snippet(text)
    code = _before_comment.findall(text)[0]
    match = _wrapped(code)
    if match is None:
        return "", _Piece(text, 0, len(code))
    start, end = match.span(2)
    if match[1] == "VariadicOfVariadic" and "," in match[2]:
        end = code.rindex(",")
    return match[1], _Piece(text, start, end)


def _both(name: Text, first: Text, second: Text) -> Text:
    """Return the pattern for the values that match both."""
    (wrapper, old), (own_wrapper, new) = _unwrapped(first), _unwrapped(second)
    if wrapper != own_wrapper:
        form = f"{wrapper}[...]" if wrapper else "a pattern for one value"
        raise Fault(second.location, f"'{name}' is {first}; write {form}")
    if str(old).strip() in ("_", "AnyType"):
        return second
    if any(str(each).lstrip().startswith("*") for each in (old, new)):
        raise Fault(
            second.location,
            f"'{name}' is {first}, and a list of types combines with no other pattern; "
            "state this under 'where'",
        )
    head, tail = _Piece(first, 0, old.start), _Piece(first, old.end, len(first))
    pieces: list[_Piece | str] = [head, *_grouped(new), " & ", *_grouped(old), tail]
    spliced = _Spliced("".join(map(str, pieces)))
    vars(spliced).update(vars(second), pieces=pieces)
    return spliced


def _grouped(piece: _Piece) -> list[_Piece | str]:
    has_weaker_operator = re.search(r"\||\bif\b", str(piece))
    return ["(", piece, ")"] if has_weaker_operator else [piece]


def _strike_everywhere(ported: list[Text], scope: Scope) -> None:
    """Take what the overlay makes up for out of every entry's `unported`."""
    definitions = (scope.sections.get(s, {}).values() for s in ("types", "attributes"))
    entries = [*scope.ops, *(each for section in definitions for each in section)]
    struck, listed = set(ported), set()
    for entry in entries:
        items = [] if entry.is_broken else _unported(entry, "checks", "syntax")
        listed.update(items)
        if not struck.isdisjoint(items):
            _mark_ported(entry, [item for item in items if item in struck])
    if scope.is_partial or any(entry.is_broken for entry in entries):
        return
    for item in ported:
        if item not in listed:
            advice = suggestion(item, listed) or "; remove it"
            scope.report.add(item.location, f"nothing has '{item}' unported{advice}")
