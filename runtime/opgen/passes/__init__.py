"""Passes that work on any dialect, and the means to run passes in order."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opgen.ir.support.exports import exports as _exports

__all__ = ["canonicalize", "cse", "infer_types", "inline", "run", "symbol_dce"]

if TYPE_CHECKING:
    from .canonicalization import canonicalize
    from .dead_symbols import symbol_dce
    from .inference.driver import infer_types
    from .inlining.driver import inline
    from .pipelines.manager import run
    from .subexpressions import cse
else:
    # Generated packages import this one, and must not pay for passes that never run.
    __getattr__ = _exports(
        __name__,
        {
            "canonicalization": ["canonicalize"],
            "subexpressions": ["cse"],
            "inference.driver": ["infer_types"],
            "inlining.driver": ["inline"],
            "pipelines.manager": ["run"],
            "dead_symbols": ["symbol_dce"],
        },
    )

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
