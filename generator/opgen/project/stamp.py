"""Proof that a run has nothing to do, had without loading a spec."""

from __future__ import annotations

from pathlib import Path

from .cache import Cache, file_digest
from .config import Project
from .fingerprints import generator_digest, input_digest
from .leftovers import find_leftovers, find_temporaries, package_directories


class Stamp:
    """Made before the inputs are read, so that an edit during the run is seen later."""

    def __init__(self, project: Project) -> None:
        self.cache = Cache(str(project.output))
        self.generator = generator_digest()
        # The specs' warnings, which an idle run repeats.
        self.warnings: list[str] = []
        # By the path of a generated file: what it leaves out of the spec.
        self.notes: dict[str, list[str]] = {}
        # By the directory of each dialect's specs: the files that it yields, and its hooks.
        self.outputs: dict[str, list[str]] = {}
        self.hooks: dict[str, str] = {}
        self._project = project
        # Runs of different back ends may share an output directory, and each be idle.
        self._name = "-".join(["stamp", *project.back_ends])
        self._inputs = input_digest(project, self.generator)

    def is_current(self) -> bool:
        record = self.cache.read(self._name, self._inputs)
        if not record or any(file_digest(f) != d for f, d in record["files"].items()):
            return False
        self.outputs, self.hooks = record["outputs"], record["hooks"]
        packages = owned_directories(self._project, record["packages"])
        directories = {
            *packages,
            *(Path(directory) for directory in record["directories"]),
        }
        leftovers = find_leftovers(packages, record["files"], self._project.back_ends)
        if leftovers or find_temporaries(directories):
            return False
        self.warnings, self.notes = record["warnings"], record["notes"]
        return True

    def save(
        self, packages: list[str], files: dict[str, str], directories: list[Path]
    ) -> None:
        """`files` has the digest of each file that the run yielded or relied on."""
        record = {
            "packages": packages,
            "files": files,
            "warnings": self.warnings,
            "notes": self.notes,
            "outputs": self.outputs,
            "hooks": self.hooks,
            "directories": list(map(str, directories)),
        }
        self.cache.write(self._name, self._inputs, record)


def owned_directories(project: Project, packages: list[str]) -> list[Path]:
    """Return the directories in which a generated file that no spec yields is stale."""
    if project.is_whole:
        return package_directories(project.output)
    return [project.output / package for package in packages]
