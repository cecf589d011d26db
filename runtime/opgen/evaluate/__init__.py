"""Runs graphs with NumPy, by what each op's spec says that it computes."""

try:
    import numpy  # noqa: F401
except ImportError:
    raise ImportError(
        "running a model needs NumPy, from opgen's extra 'run': pip install numpy",
        name="numpy",
    ) from None

from .models import run

__all__ = ["run"]
