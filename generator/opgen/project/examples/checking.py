"""Checks that each op's example parses and verifies, before anything is written.

That takes the new code, so it happens in another process, on a staged copy.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from opgen.backends.errors import FileError
from opgen.backends.marks import has_header
from opgen.model.dialects import Dialect
from opgen.model.problems import Problem, Quote
from opgen.spec import SpecErrors

from ..cache import digest, file_digest
from ..config import Project
from ..hooks.files import search_directories
from .process import Runner


class Examples:
    """`passed` holds, for each dialect, its examples and the code they last passed on.

    `code` is every Python file as the run will leave it, generated or hand-written.
    """

    def __init__(
        self,
        project: Project,
        dialects: Sequence[Dialect],
        code: Mapping[Path, bytes],
        hook_modules: Mapping[str, Path],
        passed: dict[str, Any],
    ) -> None:
        self._project, self._hook_modules = project, hook_modules
        self._code = {str(path): content for path, content in code.items()}
        self._packages = [dialect.package for dialect in dialects]
        examples = {
            dialect.package: [op.example for op in dialect.ops if op.example]
            for dialect in dialects
        }
        self.passed = {
            package: passed[package]
            for package, texts in examples.items()
            if package in passed and self._still_holds(passed[package], texts)
        }
        # Imports add up, so small dialects go first and stay clear of large ones' edits.
        self._due = {
            package: texts
            for package, texts in sorted(examples.items(), key=lambda e: len(e[1]))
            if texts and package not in self.passed
        }

    def other_files(self) -> dict[str, str]:
        """Return the digest of each file outside `code` that the examples relied on."""
        records = (record["files"].items() for record in self.passed.values())
        return {f: d for files in records for f, d in files if f not in self._code}

    @contextmanager
    def checked(
        self, runner: Runner, progress: Callable[[str], None]
    ) -> Iterator[None]:
        """Run the check while the body runs, and raise its errors afterwards."""
        if not self._due:
            runner.stop()
            yield
            return
        with TemporaryDirectory(prefix="opgen-") as directory:
            stage = Path(directory).resolve()
            request = stage / "request.json"
            request.write_text(json.dumps(self._stage(stage)))
            runner.start(request)
            try:
                yield
                progress("checking examples")
                status, said = runner.wait()
            finally:
                runner.stop()
            answer = json.loads(request.read_text())
            if status or answer.keys() != self._due.keys():
                message = f"checking the examples ended with status {status}: {said}"
                raise FileError(self._project.output, message.removesuffix(": "))
            self._accept(answer, stage)

    def _still_holds(self, record: dict[str, Any], examples: list[Quote]) -> bool:
        return record["examples"] == self._key(examples) and all(
            self._digest(file) == known for file, known in record["files"].items()
        )

    def _key(self, examples: list[Quote]) -> str:
        return digest(*self._packages, *(example.text for example in examples))

    def _digest(self, file: str) -> str:
        return digest(self._code[file]) if file in self._code else file_digest(file)

    def _stage(self, stage: Path) -> dict[str, Any]:
        """Mirror the paths in full, so that code finds its hooks at the same distance."""
        for file, content in self._code.items():
            staged = _staged(stage, Path(file))
            staged.parent.mkdir(parents=True, exist_ok=True)
            _stage_file(Path(file), content, staged)
        output = _staged(stage, self._project.output)
        modules = {n: _staged(stage, f) for n, f in self._hook_modules.items()}
        packages = [str(output / package) for package in self._packages]
        if outer := self._project.package:
            packages = [f"{outer}.{package}" for package in self._packages]
            modules |= {
                f"{outer}.{p}": output / p / "__init__.py" for p in self._packages
            }
        return {
            "search": list(map(str, search_directories(self._project))),
            "modules": {name: str(file) for name, file in modules.items()},
            "hook_packages": {
                name: str(file.parent)
                for name, file in self._hook_modules.items()
                if file.name == "__init__.py"
            },
            "packages": packages,
            "examples": {
                package: [each.text for each in due]
                for package, due in self._due.items()
            },
        }

    def _accept(self, answer: dict[str, Any], stage: Path) -> None:
        root = Path(self._project.output.anchor)
        problems = []
        for package, examples in self._due.items():
            failures = answer[package]["failures"]
            for example, failure in zip(examples, failures, strict=True):
                if failure is not None:
                    line, column, message = failure
                    message = message.replace(os.path.join(stage, "files"), "")
                    problems.append(_problem(example, line, column, message))
            files = [
                (
                    str(root / file.relative_to(stage / "files"))
                    if file.is_relative_to(stage)
                    else str(file)
                )
                for file in map(Path, answer[package]["imported"])
            ]
            self.passed[package] = {
                "examples": self._key(examples),
                "files": {file: self._digest(file) for file in files},
            }
        if problems:
            raise SpecErrors(problems)


def _staged(stage: Path, path: Path) -> Path:
    return stage.joinpath("files", *path.parts[1:])


def _stage_file(path: Path, content: bytes, staged: Path) -> None:
    """A hook may look for files beside its own, and finds them through a link."""
    with suppress(OSError):
        if not has_header(content) and path.read_bytes() == content:
            return staged.symlink_to(path)
    staged.write_bytes(content)


def _problem(example: Quote, line: int, column: int, message: str) -> Problem:
    before = example.text.split("\n")[: max(line - 1, 0)]
    offset = sum(len(text) + 1 for text in before) + max(column - 1, 0)
    # An error at the very end belongs to the last line.
    where = example.locate(min(offset, len(example.text.rstrip()) - 1))
    return Problem(where, f"in this example: {message}")
