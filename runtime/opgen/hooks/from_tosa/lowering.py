"""The steps of the pass, in order."""

from __future__ import annotations

import re

from opgen import ir


def lower_tosa(op: ir.Operation) -> None:
    # Every user of `spirv` imports this module, and few of them convert.
    from opgen import passes
    from opgen.dialects import func
    from opgen.ir.rewriting.undoing import undone_on_failure

    from .folding import fold_function
    from .naming import Names, name_helpers
    from .refusals import check_function

    def functions() -> list[func.Func]:
        return [each for each in op.regions[0].entry if isinstance(each, func.Func)]

    if "symbol_table" not in op.traits:
        raise op.error("tosa-to-spirv works on the module around the functions")
    locations = [(each, each.location) for each in op.walk()]
    try:
        with undone_on_failure(op):
            passes.symbol_dce(op)
            names = {
                each: Names(each)
                for each in functions()
                if len(each.body.blocks) == 1 and each.sym_visibility != "private"
            }
            passes.inline(op)
            for function in functions():
                if function in names:
                    fold_function(function)
                    names[function].settle()
            # A call that stays says more than the function that it calls.
            for function in sorted(functions(), key=lambda each: each not in names):
                check_function(function)
            _convert(op)
    except ir.Error:
        for each, location in locations:
            each.location = location
        raise
    for graph in op.regions[0].entry:
        if "function" in graph.traits:
            name_helpers(graph)


def _convert(op: ir.Operation) -> None:
    from opgen.dialects.spirv.from_tosa import TOSA_TO_SPIRV_CONVERSION
    from opgen.passes.declared import convert

    try:
        convert(op, TOSA_TO_SPIRV_CONVERSION)
    except ir.Error as error:
        # The rule is not at fault if the op that it builds refuses its operands.
        message = re.sub(
            r"the rule \w+ failed: (?=spirv\.)",
            "a graph cannot hold it: ",
            error.message,
        )
        raise ir.Error(message, error.location) from None
