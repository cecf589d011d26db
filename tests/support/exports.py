"""Writes small `tosa` models as text, and holds their VGFs against them."""

import numpy as np

from opgen import evaluate, ir, vgf
from opgen.evaluate.storage import dtype_of


class Export:
    """Values are names. A type is written without its `tensor<>`."""

    def __init__(self):
        self._types, self._inputs, self._lines = {}, [], []

    def _new(self, type):
        name = f"%v{len(self._types)}"
        self._types[name] = type if type.startswith("!") else f"tensor<{type}>"
        return name

    def _listed(self, values):
        return ", ".join(values), ", ".join(self._types[each] for each in values)

    def input(self, type):
        self._inputs.append(self._new(type))
        return self._inputs[-1]

    def op(self, name, operands, types, attributes="", layer=None):
        """With a list of types it returns a list. A list as an operand is a shape."""
        operands = [self.shape(x) if isinstance(x, list) else x for x in operands]
        results = [self._new(t) for t in ([types] if isinstance(types, str) else types)]
        (given, takes), (made, gives) = self._listed(operands), self._listed(results)
        self._lines.append(
            f'{made} = "{name if "." in name else f"tosa.{name}"}"({given})'
            + (f" <{{{attributes}}}>" if attributes else "")
            + f" : ({takes}) -> ({gives})"
            + (f' loc("{layer}")' if layer else "")
        )
        return results[0] if isinstance(types, str) else results

    def const(self, values, type, result=None):
        values = values.tolist() if isinstance(values, np.ndarray) else values
        held = f"values = dense<{values}> : tensor<{type}>"
        return self.op("const", [], result or type, held)

    def shape(self, sizes):
        held = f"values = dense<{sizes or ''}> : tensor<{len(sizes)}xindex>"
        return self.op("const_shape", [], f"!tosa.shape<{len(sizes)}>", held)

    def text(self, *outputs):
        arguments = ", ".join(f"{x}: {self._types[x]}" for x in self._inputs)
        values, types = self._listed(outputs)
        head = f"func.func @main({arguments}) -> ({types}) {{"
        return "\n".join([head, *self._lines, f"return {values} : {types}", "}"])

    def module(self, *outputs):
        return ir.parse(self.text(*outputs), "m.mlir")


def random_inputs(module, least=-100, most=100):
    """A dynamic size becomes 2."""
    random, arrays = np.random.default_rng(0), []
    main = ir.SymbolTable(module)["main"]
    for type in main.function_type.inputs:
        shape, dtype = [size or 2 for size in type.shape], dtype_of(type)
        if dtype.kind == "f":
            arrays.append(random.uniform(least, most, shape).astype(dtype))
        else:
            numbers = random.integers(least, most, shape)
            arrays.append(
                numbers % 2 == 0 if dtype.kind == "b" else numbers.astype(dtype)
            )
    return arrays


def layers_of(model):
    ops = model.graphs[0].op.walk()
    return [op.name.rpartition(".")[2] for op in ops if ".Tosa." in op.name]


def converted(module, *inputs):
    """Return the VGF, which gives what the export gives."""
    model = vgf.create(module)
    inputs = inputs or random_inputs(module)
    wanted, got = evaluate.run(module, *inputs), evaluate.run(model, *inputs)
    assert list(got) == list(wanted)
    for name, array in wanted.items():
        # SPIR-V has no rank 0, and its integers have no sign.
        assert got[name].shape == (array.shape or (1,))
        np.testing.assert_array_equal(got[name].view(array.dtype), array)
    return model
