"""Folds constants, applies the canonical rules, and erases what is dead."""

from __future__ import annotations

from opgen import ir

from .driver import Canonicalizer

__all__ = ["canonicalize"]


def canonicalize(op: ir.Operation) -> None:
    """Simplify the ops inside `op`, until nothing more can be done."""
    Canonicalizer(op).run()
