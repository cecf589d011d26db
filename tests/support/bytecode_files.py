"""Makes MLIR bytecode: through MLIR's bindings, or by hand from its parts."""

import io

VERSIONS = range(7)


def written_by(mlir, text, version=None):
    """Return MLIR's bytecode for `text`, and how it prints that with locations."""
    data = io.BytesIO()
    with mlir.Context() as context:
        context.allow_unregistered_dialects = True
        top = mlir.Module.parse(text).operation
        top.write_bytecode(data, version)
        return data.getvalue(), top.get_asm(enable_debug_info=True)


def number(value):
    for size in range(1, 9):
        if value < 1 << 7 * size:
            return ((value << 1 | 1) << size - 1).to_bytes(size, "little")
    return b"\0" + value.to_bytes(8, "little")


def numbers(*values):
    return b"".join(map(number, values))


def section(kind, contents):
    return bytes([kind]) + number(len(contents)) + contents


def op(attributes=None, properties=None, region=None):
    """`toy.op`, at the unknown location. `region` is its bytes."""
    mask, rest = 0, b""
    if attributes is not None:
        mask, rest = mask | 0x01, rest + number(attributes)
    if properties is not None:
        mask, rest = mask | 0x40, rest + number(properties)
    if region is not None:
        mask, rest = mask | 0x10, rest + number(1 << 1) + region
    return number(0) + bytes([mask]) + number(0) + rest


def assembled(ops=None, attributes=(), types=(), properties=()):
    """Return a file of version 6.

    Attribute 0 is the unknown location and 1 the string "a", so `attributes` start at 2.
    An entry is builtin's, or the op's dialect's if it stands in a list. Text is a `str`.
    """
    strings = [each.encode() + b"\0" for each in ("builtin", "toy", "op", "a")]
    attributes = [number(15), numbers(2, 3), *attributes]
    offsets, contents = numbers(len(attributes), len(types)), []
    for entry in (*attributes, *types):
        dialect, entry = (1, entry[0]) if isinstance(entry, list) else (0, entry)
        is_binary = isinstance(entry, bytes)
        contents.append(entry if is_binary else entry.encode() + b"\0")
        offsets += numbers(dialect, 1, len(contents[-1]) << 1 | is_binary)
    ops = [op()] if ops is None else ops
    sized = [number(len(each)) + each for each in properties]
    return b"".join(
        [
            b"ML\xefR" + number(6) + b"test\0",
            section(0, numbers(4, *map(len, strings[::-1])) + b"".join(strings)),
            section(1, numbers(2, 0, 1 << 1, 1, 1, 1, 2 << 1 | 1)),
            section(3, offsets),
            section(2, b"".join(contents)),
            section(8, number(len(sized)) + b"".join(sized)),
            section(4, number(len(ops) << 1) + b"".join(ops)),
        ]
    )


def holding(*attributes, types=(), uses=1):
    """Return a file whose ops have the last of `attributes` under the name `a`."""
    last = len(attributes) + 1
    return assembled(
        [op(attributes=last + 1)] * uses, [*attributes, numbers(1, 1, 1, last)], types
    )
