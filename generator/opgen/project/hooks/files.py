"""Finds the file that holds a dialect's hooks."""

from __future__ import annotations

import sys
from pathlib import Path

from opgen.backends.python.package import hooks_beside_specs
from opgen.model.dialects import Dialect

from ..config import Project


def search_directories(project: Project) -> list[Path]:
    """Return the project's directories in which a module may lie."""
    directories = [project.root, project.root / "src"]
    depth = len(project.package.split(".")) if project.package else 0
    if 0 < depth <= len(project.output.parents):
        directories.append(project.output.parents[depth - 1])
    return directories


def find_hooks_file(dialect: Dialect, project: Project) -> Path:
    """Return where the hooks are, or are to be written. Nothing is imported."""
    if dialect.hooks_module is None:
        return hooks_beside_specs(dialect)
    *outer, name = dialect.hooks_module.text.split(".")
    roots = [
        *search_directories(project),
        *(Path(entry).resolve() for entry in sys.path),
    ]
    # A checkout's own copy counts for more than one that is installed from elsewhere.
    roots[2:2] = sorted(f for f in project.root.iterdir() if outer and f.is_dir())
    directories = [root.joinpath(*outer) for root in roots]
    for directory in directories:
        for file in (directory / name / "__init__.py", directory / f"{name}.py"):
            if _exists(file):
                return file
    own = (
        f for f in directories if f.is_relative_to(project.root) and not is_installed(f)
    )
    return next((f for f in own if _exists(f)), directories[0]) / f"{name}.py"


def is_installed(path: Path) -> bool:
    return "site-packages" in path.parts or "dist-packages" in path.parts


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except PermissionError:
        return False
