"""Reads text with the parser's and the printer's shortcuts, or without them."""

from opgen import ir
from opgen.ir.ods import enums, list_kinds
from opgen.ir.text.parsing import attribute_parser, lines, operations, parser, repeats
from opgen.ir.text.parsing.grammar import dense
from opgen.ir.text.printing import printer
from opgen.ir.verify import verifier


def outcome(text):
    """The error, or both forms with the locations, and who uses each value."""
    try:
        module = ir.parse(text, allow_unregistered=True)
    except ir.Error as error:
        return error.render()
    ops = {op: index for index, op in enumerate(module.walk())}
    uses = [[(ops[u], i) for u, i in v.uses] for op in ops for v in op.results]
    return ir.to_text(module), ir.to_text(module, True, debug_info=True), uses


def turn_off(patch):
    for module, name in [
        (lines, "match_line"),
        (parser, "_plain_uses"),
        (attribute_parser, "_simple_type"),
        (attribute_parser, "_next_simple_type"),
        (repeats, "DICTIONARY"),
        (repeats, "ARRAY"),
        (repeats, "TYPE"),
        (parser, "_plain_subscripts"),
        (dense, "_integer_row"),
        (list_kinds, "_short_list"),
        (enums, "_in_angles"),
    ]:
        patch.setattr(module, name, lambda text, offset: None)
    patch.setattr(printer, "_is_verified", lambda op: False)
    whole = verifier.verify
    patch.setattr(verifier, "verify", lambda op, **shortcuts: whole(op))


def count_lines_taken(patch):
    """Return a list that gets the name of each op that the fast path reads."""
    taken = []

    def read_lines(p, block, readers):
        before = block.last
        lines.read_lines(p, block, readers)
        op = block.last
        while op is not before:
            taken.append(op.name)
            op = op._previous

    patch.setattr(operations, "read_lines", read_lines)
    return taken
