"""Digests of everything that decides what a run yields. Timestamps play no part."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from .cache import digest, file_digest
from .config import Project, spec_files

_PACKAGE = Path(__file__).resolve().parents[1]


def data_folder(name: str, owner: str) -> Path:
    """In a wheel, data lies beside the package that owns it; in a checkout, at the top."""
    installed = _PACKAGE / owner / name
    return installed if installed.is_dir() else _PACKAGE.parents[1] / name


def library_digest(*modules: str) -> str:
    """Return a digest of modules that hold version numbers, without importing them."""
    specs = map(find_spec, modules)
    return digest(*(file_digest(s.origin) if s and s.origin else "" for s in specs))


def generator_digest() -> str:
    """Covers opgen's own code and templates, and the libraries they run on."""
    runtime = find_spec("opgen.ir")
    assert runtime is not None and runtime.origin is not None
    folders = [
        *(_PACKAGE / name for name in ("model", "spec", "plan", "backends", "project")),
        data_folder("templates", "backends"),
        Path(runtime.origin).parent,
    ]
    return digest(
        sys.version,
        library_digest("_black_version", "jinja2", "yaml"),
        file_digest(data_folder("defs", "spec") / "schema.json"),
        _files_digest(file for folder in folders for file in _walk(folder)),
    )


def input_digest(project: Project, generator: str) -> str:
    """Covers the settings, the specs, the bundled specs and the user's templates."""
    folders = [*project.templates, data_folder("defs", "spec")]
    return digest(
        generator,
        repr(project),
        *map(specs_digest, project.folders),
        _files_digest(file for folder in folders for file in _walk(folder)),
    )


def specs_digest(folder: Path) -> str:
    return _files_digest(map(os.path.abspath, spec_files(folder)))


def _files_digest(files: Iterable[str]) -> str:
    return digest(*(part for file in files for part in (file, file_digest(file))))


def _walk(top: Path) -> Iterator[str]:
    for folder, folders, names in os.walk(top, followlinks=True):
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        yield from (os.path.join(folder, name) for name in sorted(names))
