"""Small functions as text, for the tests of `opgen.evaluate`."""

import numpy as np

from opgen import evaluate, ir

_ELEMENTS = {"b": "i1", "i": "i{}", "u": "ui{}", "f": "f{}"}


def type_of(array):
    element = _ELEMENTS[array.dtype.kind].format(8 * array.itemsize)
    return f"tensor<{''.join(f'{size}x' for size in array.shape)}{element}>"


def one_op(name, types, result, attributes=""):
    """Return a function of one op, whose layer is called `it`."""
    names = [f"%x{index}" for index in range(len(types))]
    arguments = ", ".join(map("{}: {}".format, names, types))
    return f"""func.func @main({arguments}) -> {result} {{
      %y = "{name}"({", ".join(names)}) {{{attributes}}}
        : ({", ".join(types)}) -> {result} loc("it")
      return %y : {result}
    }}"""


def output(text, *inputs, **options):
    (found,) = evaluate.run(ir.parse(text), *inputs, **options).values()
    return found


def run_op(name, operands, result, attributes="", **options):
    text = one_op(name, list(map(type_of, operands)), result, attributes)
    return output(text, *operands, **options)


def assert_same(found, expected):
    np.testing.assert_array_equal(found, expected, strict=True)
