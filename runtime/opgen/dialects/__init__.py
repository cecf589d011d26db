"""The bundled dialects, each a generated package that is imported on demand."""

from __future__ import annotations

import os

import opgen

# No installed package can stand in for these. Any other name may be a user's, whose
# dialect stays in use when opgen bundles one too.
_RESERVED_NAMES = ("arith", "builtin", "cf", "func", "spirv")


def _directories() -> list[str]:
    """Of several copies of opgen on the path, only the first gives its dialects.

    The others' were generated for another runtime, and may not load with this one.
    """
    every = [os.path.join(root, "dialects") for root in dict.fromkeys(opgen.__path__)]
    copies = [each for each in every if os.path.isdir(os.path.join(each, "builtin"))]
    return [each for each in every if each not in copies[1:]]


__path__ = _directories()
