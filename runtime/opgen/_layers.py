"""What the inputs, outputs and layers of a graph are called, in any dialect."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from opgen import ir
from opgen.ir.support.errors import suggestion
from opgen.ir.support.strings import shorten
from opgen.ir.verify.traits import function_type
from opgen.spv.debug_info import name_in as name_in
from opgen.spv.debug_info import tensor_names
from opgen.spv.debug_info import with_names as with_names

# Exporters name an argument or a result with an attribute whose name ends so.
_NAMING = (".tensor_name", ".index_path", ".name")


def other_names(location: ir.Location) -> list[str]:
    """Return the names of the layers that were folded into this one."""
    return [each.name for each in tensor_names(location) if each.member is None]


def layer_names(functions: Iterable[ir.Operation]) -> dict[str, ir.Operation]:
    """A layer is an op with operands and results, directly in one of the functions.

    It has the name in its location, or else that of its op and a count: `conv2d_3`. Of
    several with one name, the last keeps it, since an exporter names a layer's output.
    The others are `name#1`, `name#2` and so on.
    """
    ops = [
        op
        for function in functions
        for op in function.regions[0].entry
        if op.operands and op.results
    ]
    counts: Counter[str] = Counter()
    wishes = []
    for op in ops:
        stem = op.name.rpartition(".")[2].lower().replace("_", "")
        counts[stem] += 1
        wishes.append(name_in(op.location) or f"{stem}_{counts[stem]}")
    lasts = dict(zip(wishes, ops, strict=True))
    found: dict[str, ir.Operation] = {}
    counts.clear()
    for wish, op in zip(wishes, ops, strict=True):
        name = wish
        while lasts.get(name, op) is not op or name in found:
            counts[wish] += 1
            name = f"{wish}#{counts[wish]}"
        found[name] = op
    return found


def layer_name(op: ir.Operation) -> str:
    """Return nothing for an op that is no layer."""
    parent = op.parent
    if parent is None or "function" not in parent.traits:
        return ""
    return next((n for n, each in layer_names([parent]).items() if each is op), "")


def find_layer(name: str, layers: Mapping[str, ir.Operation]) -> ir.Operation:
    if name not in layers:
        for op in layers.values():
            if name in other_names(op.location):
                return op
        hint = suggestion(name, layers) or "; `opgen layers` lists them"
        raise ir.Error(f"there is no layer '{shorten(name, 200)}'{hint}")
    return layers[name]


def main_function(top: ir.Operation, name: str | None, verb: str) -> ir.Operation:
    """Return the function of that name, or else the only one, or else `main`."""
    functions = {
        str(getattr(op, "sym_name", "")): op
        for op in top.walk()
        if "function" in op.traits and op.regions[0].blocks
    }
    public = [n for n, op in functions.items() if "sym_visibility" not in op.properties]
    for names in functions, public:
        if name is None and len(names) == 1:
            name = next(iter(names))
    if (name or "main") not in functions:
        hint = suggestion(name, functions) if name else ""
        if functions and not hint:
            hint = f"; choose one of {', '.join(list(functions)[:10])}"
        raise ir.Error(
            f"there is no function or graph @{name or 'main'} to {verb}{hint}"
        )
    return functions[name or "main"]


def input_names(function: ir.Operation) -> list[str]:
    arguments = function.regions[0].arguments
    located = [name_in(argument.location) for argument in arguments]
    return _names(function, "arg_attrs", "input", located)


def output_names(function: ir.Operation) -> list[str]:
    type, end = function_type(function), function.regions[0].entry.terminator
    sources = [value.defining_op for value in end.operands] if end else []
    located = [name_in(op.location) if op else "" for op in sources]
    count = len(type.results) if type else len(located)
    return _names(function, "res_attrs", "output", [*located, *[""] * count][:count])


def _names(
    function: ir.Operation, key: str, noun: str, located: list[str]
) -> list[str]:
    names = list(located)
    entries = function.properties.get(key)
    for index, each in enumerate(entries if isinstance(entries, ir.ArrayAttr) else ()):
        for name, value in getattr(each, "entries", {}).items():
            first = (
                next(iter(value), None) if isinstance(value, ir.ArrayAttr) else value
            )
            if name.endswith(_NAMING) and isinstance(first, ir.StringAttr):
                names[index] = first.value
    # TensorFlow lists them all on the function.
    for name, value in function.discardable.items():
        if name.endswith(".entry_function") and isinstance(value, ir.DictionaryAttr):
            listed = value.entries.get(f"{noun}s")
            if isinstance(listed, ir.StringAttr) and listed.value.count(",") + 1 == len(
                names
            ):
                names = listed.value.split(",")
    return distinct(names, noun)


def distinct(names: Sequence[str], noun: str) -> list[str]:
    """Give a name such as `input_0` to each that has none, or the same as an earlier one."""
    found: dict[str, None] = {}
    for index, name in enumerate(names):
        name = name or f"{noun}_{index}"
        while name in found:
            name += f"_{index}"
        found[name] = None
    return list(found)
