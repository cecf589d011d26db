"""A whole run: load, render, check the examples, format, compare, write."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from opgen import spec
from opgen.backends.interface import Target
from opgen.backends.marks import MANIFEST
from opgen.backends.python.formatting import Formatter, formatter_version
from opgen.backends.python.stubs import stubs
from opgen.backends.registry import BackEnds
from opgen.model.dialects import Dialect

from .cache import digest, templates_cache
from .changes import Change, apply, locked, read_if_present, remove_emptied_directories
from .config import Project
from .examples.checking import Examples
from .examples.process import Runner
from .hooks.cpp import cpp_hook_changes
from .hooks.files import find_hooks_file
from .hooks.stubbing import with_stubs
from .leftovers import find_leftovers, find_temporaries
from .letter_case import remaining
from .linked_specs import directory_to_load
from .ownership import rescues
from .stamp import Stamp, owned_directories


def generate(
    project: Project,
    stamp: Stamp,
    runner: Runner,
    progress: Callable[[str], None],
    *,
    write: bool,
) -> list[Change]:
    """Return what differs from the specs; if `write`, put it right."""
    target = Target(
        project.output,
        project.package,
        project.templates,
        project.skipped,
        templates_cache(stamp.generator),
        project.back_ends,
    )
    back_ends = BackEnds(target)
    dialects = _load(project, back_ends, stamp, progress)
    progress("rendering")
    rendered = {
        path: file for d in dialects for path, file in back_ends.render(d).items()
    }
    modules = {path: file.text for path, file in rendered.items() if file.is_python}
    in_python = dialects if "python" in project.back_ends else ()
    hooks = _hook_changes(project, target, in_python)

    examples = _examples(project, in_python, modules, hooks, stamp)
    if "ods" in project.back_ends:
        hooks = [*hooks, *cpp_hook_changes(dialects, target)]
    black = formatter_version()
    formatter = Formatter(stamp.cache.read("pieces", black))
    with examples.checked(runner, progress):
        formatter.prepare(list(modules.values()), progress)
        files = {
            path: (
                formatter.format(file.text) if file.is_python else file.text
            ).encode()
            for path, file in rendered.items()
        }

    packages = [dialect.package for dialect in dialects]
    stamp.outputs = {
        str(d.directory): [
            str(f) for f in files if project.output / d.package in f.parents
        ]
        for d in dialects
    }
    stamp.hooks = {
        str(d.directory): str(find_hooks_file(d, project)) for d in in_python
    }
    stamp.notes = {
        str(p): list(file.notes) for p, file in rendered.items() if file.notes
    }
    if not write:
        changes = _compare(project, packages, _planned(files), hooks)
        _rescues(project, packages, changes)
        return changes
    directories = sorted(
        {*(f.parent for f in files), *(h.path.resolve().parent for h in hooks)}
    )
    with locked(project.output):
        planned = _planned(files)
        changes = _compare(project, packages, planned, hooks)
        copies = _rescues(project, packages, changes)
        for temporary in find_temporaries(
            {*directories, *owned_directories(project, packages)}
        ):
            temporary.unlink(missing_ok=True)
        apply([*copies, *changes])
        remove_emptied_directories(changes, project.output)

    on_disk = {c.path: c.new if c.is_needed else c.old for c in planned}
    digests = {str(path): digest(content or b"") for path, content in on_disk.items()}
    digests |= {str(h.path): "" if h.new is None else digest(h.new) for h in hooks}
    # A run of other back ends must not make the next one format everything again.
    if in_python:
        stamp.cache.write("pieces", black, formatter.used)
        stamp.cache.write("examples", stamp.generator, examples.passed)
    # An idle run would not repeat the warning about a file that is left out.
    if not project.skipped:
        stamp.save(packages, examples.other_files() | digests, directories)
    return [*copies, *changes]


def _load(
    project: Project, back_ends: BackEnds, stamp: Stamp, progress: Callable[[str], None]
) -> Sequence[Dialect]:
    def load(
        directories: Sequence[Path], skipped: Collection[Path]
    ) -> Sequence[Dialect]:
        stamp.warnings = []
        return spec.load(
            directories,
            progress,
            skipped,
            lambda warning: stamp.warnings.append(warning.render()),
            project.fail_on_warning,
            back_ends.check,
        )

    skipped = project.skipped
    dialects = load(remaining(project.directories, skipped), skipped)
    directories = [directory_to_load(dialect, project.output) for dialect in dialects]
    if directories == [dialect.directory for dialect in dialects]:
        return dialects
    return load(directories, skipped | {f.parent.resolve() / f.name for f in skipped})


def _examples(
    project: Project,
    dialects: Sequence[Dialect],
    modules: dict[Path, str],
    hooks: list[Change],
    stamp: Stamp,
) -> Examples:
    code = {path: text.encode() for path, text in modules.items()}
    code |= {hook.path: hook.new for hook in hooks if hook.new is not None}
    hook_modules = {
        dialect.hooks_module.text: path
        for dialect in dialects
        if dialect.hooks_module and (path := find_hooks_file(dialect, project)) in code
    }
    passed = stamp.cache.read("examples", stamp.generator)
    return Examples(project, dialects, code, hook_modules, passed)


def _hook_changes(
    project: Project, target: Target, dialects: Sequence[Dialect]
) -> list[Change]:
    """Return one entry for each hooks file, changed or not. Dialects may share one."""
    hooks: dict[Path, Change] = {}
    for dialect in dialects:
        wanted = stubs(dialect, target)
        if wanted.functions:
            path = find_hooks_file(dialect, project)
            if path not in hooks:
                old = read_if_present(path)
                hooks[path] = Change(path, old, old, is_hand_written=True)
            new = with_stubs(path, hooks[path].new, wanted)
            hooks[path] = hooks[path]._replace(new=new)
    return list(hooks.values())


def _planned(files: dict[Path, bytes]) -> list[Change]:
    # A killed run must not leave a template's file that no list says is opgen's.
    order = sorted(files, key=lambda path: (path.name != MANIFEST, path))
    return [Change(path, read_if_present(path), files[path]) for path in order]


def _compare(
    project: Project, packages: list[str], planned: list[Change], hooks: list[Change]
) -> list[Change]:
    wanted = {str(change.path) for change in planned}
    leftovers = find_leftovers(
        owned_directories(project, packages), wanted, project.back_ends
    )
    removals = [Change(path, read_if_present(path), None) for path in leftovers]
    return [change for change in (*hooks, *planned, *removals) if change.is_needed]


def _rescues(
    project: Project, packages: list[str], changes: list[Change]
) -> list[Change]:
    directories = [project.output / package for package in packages]
    return [
        copy
        for directory in directories
        for copy in rescues(directory, changes, project.back_ends)
    ]
