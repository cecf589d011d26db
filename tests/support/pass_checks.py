"""Runs a pass on text, and looks at its result or at the work that it took."""

import sys

from opgen import ir

# A chain of this length overflows the stack of anything that recurses on it.
LONG = sys.getrecursionlimit() + 200


def parsed(source):
    return ir.parse(source, "in.mlir", allow_unregistered=True)


def after(run, source, **options):
    """Return the module that the pass leaves, which must verify and read back."""
    module = parsed(source)
    run(module, **options)
    module.verify()
    assert str(parsed(str(module))) == str(module)
    return module


def assert_becomes(run, source, expected, **options):
    assert str(after(run, source, **options)) == str(parsed(expected))


def assert_stays(run, source, **options):
    assert_becomes(run, source, source, **options)


def named(module, name):
    return [op for op in module.walk() if op.name == name]


def symbols(module):
    found = (op.properties.get("sym_name") for op in module.walk())
    return [name.value for name in found if name is not None]


def lines(pattern, count):
    """Repeat the pattern, with `{i}` counting from 0 and `{j}` from 1."""
    return "\n".join(pattern.format(i=i, j=i + 1) for i in range(count))


def _steps(run, module):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    outer = sys.gettrace()
    sys.settrace(trace)
    try:
        run(module)
    finally:
        sys.settrace(outer)
    return count


def assert_linear(run, program):
    """Count lines of Python on `program(size)`. The first run pays for imports."""
    _, small, large = (_steps(run, parsed(program(size))) for size in (4, 100, 400))
    assert large < 4.6 * small, (small, large)
