"""The one part of the sheet dialect that its specs cannot say."""

from sheet import Flip

from opgen import ir


def flip(op: Flip, input: ir.DenseElementsAttr) -> object:
    cells, columns = input.values, input.shape[1]
    return [cells[column::columns] for column in range(columns)]
