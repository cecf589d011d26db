"""Code that defines `read` and `write` for each tool. Reading means parse and verify."""

from __future__ import annotations

TOOLS = {
    "opgen": "from opgen.ir import parse as read, to_text as write",
    "mlir": """
from iree.compiler.ir import Context, Module
context = Context()
def read(text): return Module.parse(text, context)
def write(module): return module.operation.get_asm(assume_verified=True)
""",
    "xdsl": """
from xdsl import context, dialects, parser
known = context.Context()
for name, load in dialects.get_all_dialects().items(): known.register_dialect(name, load)
def read(text):
    top = parser.Parser(known, text).parse_module()
    top.verify()
    return top
write = str
""",
}

# Code that follows a tool's above and defines `optimize`: canonicalize, then CSE.
OPTIMIZERS = {
    "opgen": """
from opgen.passes import canonicalize, cse
def optimize(module):
    canonicalize(module)
    cse(module)
""",
    "xdsl": """
from xdsl.transforms.canonicalize import CanonicalizePass
from xdsl.transforms.common_subexpression_elimination import CommonSubexpressionElimination
def optimize(module):
    CanonicalizePass().apply(known, module)
    CommonSubexpressionElimination().apply(known, module)
""",
}
