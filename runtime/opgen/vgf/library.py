"""Arm's library, which is imported only when a file is opened."""

from __future__ import annotations

import importlib
from typing import Any

from opgen import ir


def library() -> Any:
    try:
        importlib.import_module("numpy")
        return importlib.import_module("vgfpy")
    except ImportError as error:
        raise ir.Error(
            "VGF files need ai-ml-sdk-vgf-library and NumPy: "
            "pip install ai-ml-sdk-vgf-library numpy, "
            f"or install opgen with the extra `vgf` ({error})"
        ) from None
