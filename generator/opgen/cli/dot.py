"""Draws the flow of values between ops, in Graphviz's language."""

from __future__ import annotations

from itertools import pairwise

from opgen import ir
from opgen._layers import layer_names
from opgen.ir import ods
from opgen.ir.core.constants import constant_attribute
from opgen.ir.core.symbols import symbol_name
from opgen.ir.support.strings import shorten

_LONGEST_LINE = 72
# Graphviz expands HTML entities, and escapes such as \N, even inside quotes.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def to_dot(top: ir.Operation) -> str:
    """Each op is a box with its layer's name, attributes and result types; regions are frames."""
    drawing = _Drawing(_layers(top))
    drawing.add(top, "  ")
    return "\n".join(
        [
            "digraph {",
            '  graph [fontname="Helvetica", labeljust=l, color=gray60];',
            '  node [fontname="Helvetica", fontsize=11, shape=box, style=rounded];',
            *drawing.lines,
            *drawing.edges,
            "}\n",
        ]
    )


def _layers(top: ir.Operation) -> dict[ir.Operation, str]:
    """The graphs of a VGF file, a module each, are counted through as one model."""
    functions = [
        op for op in top.walk() if "function" in op.traits and op.regions[0].blocks
    ]
    is_one_model = len({op.parent for op in functions}) == len(functions)
    models = [functions] if is_one_model else [[each] for each in functions]
    return {op: name for each in models for name, op in layer_names(each).items()}


class _Drawing:
    def __init__(self, layers: dict[ir.Operation, str]) -> None:
        self._layers = layers
        self.lines: list[str] = []
        self.edges: list[str] = []
        self._names: dict[object, str] = {}

    def _name(self, thing: object) -> str:
        return self._names.setdefault(thing, f"n{len(self._names)}")

    def add(self, op: ir.Operation, indent: str) -> None:
        if _is_folded(op):
            return
        blocks = [block for region in op.regions for block in region.blocks]
        if op.operands or op.results or not blocks:
            self._node(op, indent)
        for number, block in enumerate(blocks):
            title = _title(op) + (f", block {number}" if len(blocks) > 1 else "")
            self.lines.append(f"{indent}subgraph cluster_{len(self.lines)} {{")
            self.lines.append(f"{indent}  label={_label([title])};")
            for argument in block.arguments:
                label = _label(
                    [f"argument {argument.index}", _type_text(argument.type)]
                )
                self.lines.append(
                    f"{indent}  {self._name(argument)} [label={label}, shape=ellipse];"
                )
            for inner in block:
                self.add(inner, indent + "  ")
            # Ops without values would otherwise stand in one wide row.
            loose = [o for o in block if not (o.operands or o.results or o.regions)]
            for above, below in pairwise(map(self._name, loose)):
                self.edges.append(f"  {above} -> {below} [style=invis];")
            self.lines.append(f"{indent}}}")

    def _node(self, op: ir.Operation, indent: str) -> None:
        lines = [_title(op)]
        if op in self._layers:
            lines.insert(0, _name_text(self._layers[op]))
        lines += [
            f"{name} = {_attribute_text(op, name, attribute)}"
            for name, attribute in op.properties.items()
            if name != "sym_name"
        ]
        for name, value in zip(_operand_names(op), op.operands, strict=True):
            source = value.defining_op
            if source is not None and _is_folded(source):
                lines.append(f"{name} = {_constant_text(source)}")
            else:
                self.edges.append(
                    f"  {self._name(source or value)} -> {self._name(op)};"
                )
        lines += [f"→ {_type_text(result.type)}" for result in op.results]
        self.lines.append(f"{indent}{self._name(op)} [label={_label(lines)}];")
        for block in op.successors:
            first = next((each for each in block if not _is_folded(each)), None)
            if first is not None:
                edge = f"{self._name(op)} -> {self._name(first)}"
                self.edges.append(f"  {edge} [style=dashed];")


def _operand_names(op: ir.Operation) -> list[str]:
    names = [n for n, m in vars(type(op)).items() if isinstance(m, ods.Operand)]
    if op._fixed_counts and len(names) == len(op.operands):
        return names
    return [f"operand {index}" for index in range(len(op.operands))]


def _is_folded(op: ir.Operation) -> bool:
    """Constants are written into their users; edges from shared ones hide the flow."""
    return "constant" in op.traits and op.results[0].has_uses


def _constant_text(op: ir.Operation) -> str:
    type, value = _type_text(op.results[0].type), constant_attribute(op)
    if isinstance(value, ir.DenseElementsAttr):
        if not value.is_splat and (value.type.element_count or 0) > 8:
            return f"{op.name} : {type}"
        return f"{value._bare()} : {type}"
    if isinstance(value, ir.IntegerAttr | ir.FloatAttr):
        return f"{value._bare()} : {type}"
    return str(value)


def _name_text(name: str) -> str:
    """An exporter's names begin alike, so it is the end of a long one that is kept."""
    return name if len(name) <= _LONGEST_LINE else "..." + name[3 - _LONGEST_LINE :]


def _title(op: ir.Operation) -> str:
    name = symbol_name(op)
    return op.name if name is None else f"{op.name} @{name}"


def _attribute_text(op: ir.Operation, name: str, attribute: ir.Attribute) -> str:
    member = op._declared.get(name)
    return member.kind.text(attribute) if member else str(attribute)


def _type_text(type: ir.Type) -> str:
    if not isinstance(type, ir.ShapedType) or not type.shape:
        return type.text
    sizes = ["?" if size is None else str(size) for size in type.shape]
    return "x".join([*sizes, type.element.text])


def _label(lines: list[str]) -> str:
    """Return a quoted string that Graphviz shows just as the lines are."""
    shown = (
        "".join(
            c if c.isprintable() else repr(c)[1:-1]
            for c in shorten(line, _LONGEST_LINE)
        )
        for line in lines
    )
    return '"' + "\\n".join(line.translate(_ESCAPES) for line in shown) + '"'
