"""Byte-compiles the sources for an editable install, as pip does for a wheel.

Where Python may not write bytecode, each start would otherwise compile them again.
"""

from __future__ import annotations

import compileall
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileSources(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            for directory in ("generator", "runtime", "generated"):
                compileall.compile_dir(Path(self.root, directory), quiet=2)
