"""A failure of generation that no line of a spec is to blame for."""

from __future__ import annotations

import os


class FileError(Exception):
    """Something is wrong with a setting, a template, a hooks file or the output."""

    def __init__(
        self, file: str | os.PathLike[str], message: str, line: int | None = None
    ) -> None:
        super().__init__(message)
        self.file, self.message, self.line = file, message, line

    def render(self) -> str:
        position = f":{self.line}" if self.line else ""
        return f"{short_path(self.file)}{position}: error: {self.message}"


def short_path(path: str | os.PathLike[str]) -> str:
    """Return `path` relative to the working directory, if it lies inside."""
    return os.path.abspath(path).removeprefix(os.path.join(os.getcwd(), ""))
