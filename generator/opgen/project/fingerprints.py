"""Digests of everything that decides what a run yields. Timestamps play no part."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from opgen.backends import templates_directory

from .cache import digest, file_digest
from .config import Project, spec_files

_PACKAGE = Path(__file__).resolve().parents[1]


def _bundled_specs() -> Path:
    """In a wheel, they lie beside the package that reads them; in a checkout, at the top."""
    installed = _PACKAGE / "spec" / "defs"
    return installed if installed.is_dir() else _PACKAGE.parents[1] / "defs"


def library_digest(*modules: str) -> str:
    """Return a digest of modules that hold version numbers, without importing them."""
    specs = map(find_spec, modules)
    return digest(*(file_digest(s.origin) if s and s.origin else "" for s in specs))


def generator_digest() -> str:
    """Covers opgen's own code and templates, and the libraries they run on.

    Black is not among them, since its style is fixed for the year that opgen pins.
    """
    runtime = find_spec("opgen.ir")
    assert runtime is not None and runtime.origin is not None
    directories = [
        *(_PACKAGE / name for name in ("model", "spec", "plan", "backends", "project")),
        templates_directory(),
        Path(runtime.origin).parent,
    ]
    return digest(
        sys.version,
        library_digest("jinja2", "yaml"),
        file_digest(_bundled_specs() / "schema.json"),
        _files_digest(file for directory in directories for file in _walk(directory)),
    )


def input_digest(project: Project, generator: str) -> str:
    """Covers the settings, the specs, the bundled specs and the user's templates."""
    directories = [*project.templates, _bundled_specs()]
    return digest(
        generator,
        repr(project),
        *map(specs_digest, project.directories),
        _files_digest(file for directory in directories for file in _walk(directory)),
    )


def specs_digest(directory: Path) -> str:
    return _files_digest(map(os.path.abspath, spec_files(directory)))


def _files_digest(files: Iterable[str]) -> str:
    return digest(*(part for file in files for part in (file, file_digest(file))))


def _walk(top: Path) -> Iterator[str]:
    for directory, directories, names in os.walk(top, followlinks=True):
        directories[:] = sorted(name for name in directories if name != "__pycache__")
        yield from (os.path.join(directory, name) for name in sorted(names))
