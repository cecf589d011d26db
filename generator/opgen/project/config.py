"""What to generate, and where: `[tool.opgen]` merged with the command line."""

from __future__ import annotations

import glob
import keyword
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from opgen.backends.errors import FileError, short_path
from opgen.backends.marks import BACK_ENDS

_KEYS = ("defs", "output", "package", "templates", "fail_on_warning", "backends")


class Project(NamedTuple):
    root: Path
    directories: tuple[Path, ...]
    output: Path
    package: str | None = None
    templates: tuple[Path, ...] = ()
    # Whether `directories` is all there is, so that any other package in `output` is stale.
    is_whole: bool = False
    fail_on_warning: bool = False
    back_ends: tuple[str, ...] = BACK_ENDS[:1]
    # Specs and templates to do without.
    skipped: frozenset[Path] = frozenset()


def find_project(defs: Sequence[str] = (), output: str | None = None) -> Project:
    """Return the configured project, with the arguments in place of its settings."""
    directories = tuple(dict.fromkeys(_given_directory(name) for name in defs))
    settings = _find_settings()
    if settings is None:
        if not directories or output is None:
            raise FileError(
                "pyproject.toml",
                "found no [tool.opgen] table here or above; run `opgen init NAME`, "
                "or name the directories: `opgen generate DEFS -o OUT`",
            )
        return Project(Path.cwd(), directories, Path(output).resolve())
    configured = settings.output()
    chosen = configured if output is None else Path(output).resolve()
    if directories and chosen != configured:
        return Project(Path.cwd(), directories, chosen)
    return Project(
        settings.file.parent,
        directories or settings.directories("defs", required=True),
        chosen,
        settings.package(),
        settings.directories("templates", required=False),
        is_whole=not directories,
        fail_on_warning=settings.flag("fail_on_warning"),
        back_ends=settings.back_ends(),
    )


def find_directories(defs: Sequence[str]) -> tuple[Path, ...]:
    """Return the spec directories that are named, or else the configured ones."""
    return tuple(map(_given_directory, defs)) or find_project().directories


def in_order(back_ends: Sequence[str]) -> tuple[str, ...]:
    """Return each back end once, so that equal choices make equal runs."""
    return tuple(name for name in BACK_ENDS if name in back_ends)


def read_toml(file: Path) -> tuple[str, dict[str, Any]]:
    """Return the text of a TOML file, and its data."""
    try:
        text = file.read_bytes().decode("utf-8-sig")
        return text, tomllib.loads(text)
    except UnicodeDecodeError:
        raise FileError(file, "a TOML file must be saved as UTF-8") from None
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise FileError(file, str(error), int(line[1]) if line else None) from None


def _given_directory(name: str) -> Path:
    if not os.path.isdir(name):
        found = (
            "this is a file" if os.path.exists(name) else "there is no such directory"
        )
        raise FileError(name, f"expected a directory of YAML specs, but {found}")
    return Path(short_path(name))


def _find_settings() -> _Settings | None:
    for directory in (Path.cwd(), *Path.cwd().parents):
        file = directory / "pyproject.toml"
        if file.is_file():
            text, data = read_toml(file)
            tools = data.get("tool")
            if isinstance(tools, dict) and "opgen" in tools:
                return _Settings(file, text, tools["opgen"])
    return None


class _Settings:
    """The `[tool.opgen]` table. Paths in it are relative to its file."""

    def __init__(self, file: Path, text: str, table: object) -> None:
        self.file, self._text = file, text
        if not isinstance(table, dict):
            raise FileError(file, "tool.opgen must be a table")
        self._table: dict[str, object] = table
        for key in self._table:
            if key not in _KEYS:
                raise self._error(key, f"is unknown; the keys are {', '.join(_KEYS)}")

    def output(self) -> Path:
        value = self._table.get("output")
        if not isinstance(value, str) or not value or "\0" in value:
            raise self._error("output", 'must be a directory, such as "generated"')
        return (self.file.parent / value).resolve()

    def package(self) -> str | None:
        value = self._table.get("package")
        if value is None:
            return None
        if not isinstance(value, str) or not all(
            part.isidentifier() and not keyword.iskeyword(part)
            for part in value.split(".")
        ):
            raise self._error("package", 'must be an import name, such as "a.dialects"')
        return value

    def back_ends(self) -> tuple[str, ...]:
        value = self._table.get("backends", BACK_ENDS[0])
        names = [value] if isinstance(value, str) else value
        choices = ", ".join(BACK_ENDS)
        if not isinstance(names, list) or not names:
            raise self._error("backends", f"must list some of {choices}")
        for name in names:
            if name not in BACK_ENDS:
                raise self._error("backends", f"names {name!r}; choose from {choices}")
        return in_order(names)

    def flag(self, key: str) -> bool:
        value = self._table.get(key, False)
        if not isinstance(value, bool):
            raise self._error(key, "must be true or false")
        return value

    def directories(self, key: str, required: bool) -> tuple[Path, ...]:
        value = self._table.get(key, [])
        patterns = [value] if isinstance(value, str) else value
        if (
            not isinstance(patterns, list)
            or not all(isinstance(p, str) and p and "\0" not in p for p in patterns)
            or (required and not patterns)
        ):
            raise self._error(
                key, f'must be a list of directories, such as ["{key}/*"]'
            )
        return tuple(dict.fromkeys(f for p in patterns for f in self._expand(key, p)))

    def _expand(self, key: str, pattern: str) -> list[Path]:
        root = self.file.parent
        if (root / pattern).is_dir():
            return [Path(short_path(root / pattern))]
        matches = [root / name for name in sorted(glob.glob(pattern, root_dir=root))]
        directories = [m for m in matches if m.is_dir() and m.name != "__pycache__"]
        if key == "defs":
            # Git leaves the directory of a deleted dialect behind if it holds a cache.
            directories = [
                directory for directory in directories if spec_files(directory)
            ]
        if not directories:
            kind = "directory of YAML specs" if key == "defs" else "directory"
            raise self._error(key, f"names '{pattern}', which matches no {kind}")
        return [Path(short_path(directory)) for directory in directories]

    def _error(self, key: str, message: str) -> FileError:
        """tomllib keeps no positions, so look for the key below the table's heading."""
        start = max(self._text.find("[tool.opgen]"), 0)
        found = re.compile(rf"^[ \t]*{re.escape(key)}\s*=", re.M).search(
            self._text, start
        )
        line = self._text.count("\n", 0, found.start() if found else start) + 1
        return FileError(self.file, f"'{key}' in [tool.opgen] {message}", line)


def spec_files(directory: Path) -> list[Path]:
    """The files that the loader reads; importing it would slow an idle run down."""
    found = (f for f in directory.iterdir() if f.suffix.lower() in (".yaml", ".yml"))
    return sorted(f for f in found if not f.name.startswith((".", "#")))
