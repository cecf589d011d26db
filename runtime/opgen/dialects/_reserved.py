"""The bundled dialects that no installed package can stand in for.

Any other name may be a user's, whose dialect stays in use when opgen bundles one too.
"""

NAMES = ("arith", "builtin", "cf", "func", "spirv")
