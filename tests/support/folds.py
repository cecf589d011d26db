"""Folds one op, written as text."""

from opgen import ir
from opgen.ir.rewriting.folding import fold


def program(op, *constants):
    """`op` reads `%a`, `%b` and `%c`."""
    lines = [
        f"%{name} = arith.constant {text}"
        for name, text in zip("abc", constants, strict=False)
    ]
    return "\n".join([*lines, op])


def last_op(text):
    return list(ir.parse(text).regions[0].blocks[0])[-1]


def fold_constants(op):
    return fold(op, [each.defining_op.properties["value"] for each in op.operands])


def folded(op, *constants):
    """Return the results as text, or None if there are none."""
    results = fold_constants(last_op(program(op, *constants)))
    return results and ", ".join(map(str, results))
