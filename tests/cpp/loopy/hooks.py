"""The hooks of more.yaml, as hooks.cpp has them."""

from opgen import ir


def rows_of(sizes):
    return [[size] for size in sizes]


def are_counted(map, maps, rows, flags, words):
    return map not in maps and len(rows) == len(flags) == len(words)


def onward(target):
    return target


def parse_idle(p, cls):
    p.accept("quietly")
    return p.create(cls, attributes=p.attr_dict())


def ask(op):
    raise ir.Error("only C++ is asked")
