"""From a module to its binary: the sections, in the order that SPIR-V fixes."""

from __future__ import annotations

from opgen import ir
from opgen.ir.core import edits
from opgen.ir.support import collector
from opgen.ir.support.strings import shorten

from .. import limits, opcodes
from ..dialect import spirv
from ..entry_points import check_entry_points
from ..requirements import Requirements
from ..words import MAGIC, MASK, instruction, pack, string_words
from .debug import DebugWriter
from .definitions import DefinitionWriter
from .graphs import GraphWriter
from .validity import check_module

# Khronos keeps this number for tools that have not registered one.
_GENERATOR = 0


def serialize(module: ir.Operation, *, debug_info: bool = False) -> bytes:
    """Return the binary of a `spirv.module`, or of the one that `module` holds.

    The module is verified first. Whatever its ops and types need is added to what it
    `requires`. With `debug_info`, the locations of ops are written too.
    """
    with collector.paused:
        writer = encoded(module, debug_info)
        writer.check()
        return writer.to_bytes()


def encoded(
    module: ir.Operation, debug_info: bool, names: bool = False
) -> ModuleWriter:
    """Verify and encode a module, which a host may still refuse; see `check`.

    With `names`, a module without debug information still names its layers.
    """
    with collector.paused:
        found = only_module(module)
        if not edits.is_verified(found):
            found.verify()
        writer = ModuleWriter(found, debug_info, names)
        check_entry_points(found)
        return writer


def only_module(top: ir.Operation) -> spirv.Module:
    if not isinstance(top, ir.Operation):
        raise ir.Error(f"expected a module, not {shorten(repr(top))}")
    op = top
    while not isinstance(op, spirv.Module):
        inner = list(op.regions[0].entry) if op.name == "builtin.module" else [op]
        if any(isinstance(each, spirv.Graph) for each in inner):
            raise op.error(
                "a graph needs a spirv.module around it to be serialized; "
                "`spv.make_module(graph)` builds one"
            )
        if len(inner) != 1 or inner[0] is op:
            held = shorten(", ".join(each.name for each in inner)) or "nothing"
            raise op.error(f"a binary holds exactly one spirv.module; found {held}")
        op = inner[0]
    return op


class ModuleWriter:
    """Encodes a valid module. `needs` is complete once the writer is made."""

    def __init__(
        self, module: spirv.Module, debug_info: bool = False, names: bool = False
    ) -> None:
        self.needs = Requirements(module)
        self._module = module
        self._definitions = DefinitionWriter(self.needs)
        self._graphs = GraphWriter(self._definitions, self.needs)
        self._debug = DebugWriter(self._definitions, self._graphs)
        self._debug_info = debug_info
        self._symbols: dict[str, int] = {}
        self._names: list[int] = []
        self._decorations: list[int] = []
        self._entry_points: list[int] = []
        # An entry point may stand before what it names, and the bytes must not show it.
        order = {spirv.GlobalVariable.name: 0, spirv.GraphEntryPoint.name: 2}
        for op in sorted(module.body.entry, key=lambda op: order.get(op.name, 1)):
            try:
                self._write(op)
            except ir.Error as error:
                raise op._blame(error) from None
        self._graphs.finish()
        if debug_info:
            self._describe_graphs()
        elif names:
            self._names += self._debug.plain_names(module)
        self.needs.complete()
        self._bound = self._definitions.new_id()

    def _describe_graphs(self) -> None:
        """This comes last, when unused constants have their ids too."""
        for op in self._module.body.entry:
            if isinstance(op, spirv.Graph):
                try:
                    self._debug.describe(op, self._symbols[op.sym_name])
                except ir.Error as error:
                    raise op._blame(error) from None

    def _write(self, op: ir.Operation) -> None:
        if isinstance(op, spirv.GlobalVariable):
            self._variable(op)
        elif isinstance(op, spirv.Graph):
            self._graphs.write(op, self._symbol(op.sym_name))
        elif isinstance(op, spirv.GraphEntryPoint):
            graph, *variables = (self._symbols[name] for name in (op.fn, *op.interface))
            self._entry_points += instruction(
                opcodes.GRAPH_ENTRY_POINT_ARM, graph, *string_words(op.fn), *variables
            )
        elif not self._graphs.keep(op):
            raise ir.Error(
                "cannot be serialized: opgen writes modules of graphs, their "
                "variables and their entry points"
            )
        self.needs.add(op.availability)

    def _symbol(self, name: str) -> int:
        id = self._symbols[name] = self._definitions.new_id()
        self._names += instruction(opcodes.NAME, id, *string_words(name))
        return id

    def _variable(self, op: spirv.GlobalVariable) -> None:
        # To MLIR these are decorations, so leaving one out would change the module.
        for name in op.discardable:
            if "." not in name:
                raise ir.Error(f"its attribute '{shorten(name)}' cannot be serialized")
        for name in "built_in", "location", "linkage_attributes":
            if name in op.properties:
                raise ir.Error(f"a variable with '{name}' cannot be serialized")
        type, id = self._definitions.type(op.type), self._symbol(op.sym_name)
        storage = spirv.StorageClassAttr.to_number(op.type.storage_class)
        words = instruction(opcodes.VARIABLE, type, id, storage)
        if self._debug_info:
            words = self._debug.with_line(op.location, words)
        self._definitions.words += words
        for name, decoration in opcodes.DECORATIONS.items():
            if (number := getattr(op, name)) is not None:
                self._decorations += instruction(
                    opcodes.DECORATE, id, decoration, number & MASK
                )

    def check(self) -> None:
        """Refuse what can be encoded, but would not be valid."""
        check_module(self._module, self.needs)
        if self._bound > limits.ID_BOUND:
            raise self._module.error(
                f"needs {self._bound} ids, and a binary has at most {limits.ID_BOUND}; "
                f"make its large constants graph constants ({spirv.GraphConstant.name})"
            )

    def to_bytes(self) -> bytes:
        version = 1 << 16 | self.needs.minor_version << 8
        words = [MAGIC, version, _GENERATOR, self._bound, 0]
        for capability in self.needs.capabilities:
            words += instruction(opcodes.CAPABILITY, capability)
        for extension in self.needs.extensions:
            words += instruction(opcodes.EXTENSION, *string_words(extension))
        for name, id in self._graphs.sets.items():
            words += instruction(opcodes.EXT_INST_IMPORT, id, *string_words(name))
        words += instruction(
            opcodes.MEMORY_MODEL,
            spirv.AddressingModelAttr.to_number(self._module.addressing_model),
            spirv.MemoryModelAttr.to_number(self._module.memory_model),
        )
        words += self._debug.strings
        words += self._names
        words += self._decorations
        words += self._definitions.words
        words += self._entry_points
        words += self._graphs.words
        words += self._debug.words
        return pack(words)
