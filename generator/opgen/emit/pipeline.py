"""A whole run: load, render, check the examples, format, compare, write."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from opgen import spec
from opgen.spec.model import Dialect

from .backends import Target, render
from .cache import digest
from .changes import Change, apply, locked, read_if_present, remove_emptied_folders
from .config import Project
from .documented_model import describe
from .errors import FileError
from .example_process import Runner
from .examples import Examples
from .fingerprints import library_digest
from .formatting import Formatter
from .hook_files import find_hooks_file
from .leftovers import find_leftovers, find_temporaries, is_generated_package
from .python.stubs import stubs
from .reference import PAGE, render_reference
from .second_core import both
from .stamp import Stamp, owned_folders
from .stubbing import with_stubs
from .user_backends import UserBackends

_OPS_WORTH_A_PROCESS = 40


def generate(
    project: Project,
    stamp: Stamp,
    runner: Runner,
    progress: Callable[[str], None],
    *,
    write: bool,
) -> list[Change]:
    """Return what differs from the specs; if `write`, put it right."""
    dialects = spec.load(
        project.folders,
        progress,
        lambda warning: stamp.warnings.append(warning.render()),
        project.fail_on_warning,
    )
    progress("rendering")
    texts = _render(project, dialects)
    modules = {path: text for path, text in texts.items() if path.suffix == ".py"}
    hooks = _hook_changes(project, dialects)

    code = {path: text.encode() for path, text in modules.items()}
    code |= {hook.path: hook.new for hook in hooks if hook.new is not None}
    hook_modules = {
        dialect.hooks_module: path
        for dialect in dialects
        if dialect.hooks_module and (path := find_hooks_file(dialect, project)) in code
    }
    passed = stamp.cache.read("examples", stamp.generator)
    examples = Examples(project, dialects, code, hook_modules, passed)
    black = library_digest("_black_version", "opgen.emit.formatting")
    formatter = Formatter(stamp.cache.read("pieces", black))
    with examples.checked(runner, progress):
        texts |= _render_pages(project, dialects, texts)
        formatter.prepare(list(modules.values()), progress)
        texts |= {path: formatter.format(text) for path, text in modules.items()}

    files = {path: text.encode() for path, text in texts.items()}
    packages = [dialect.package for dialect in dialects]
    if not write:
        return _compare(project, packages, files, hooks)
    folders = sorted(
        {*(f.parent for f in files), *(h.path.resolve().parent for h in hooks)}
    )
    with locked(project.output):
        changes = _compare(project, packages, files, hooks)
        for temporary in find_temporaries(
            {*folders, *owned_folders(project, packages)}
        ):
            temporary.unlink(missing_ok=True)
        apply(changes)
        remove_emptied_folders(changes, project.output)

    digests = {str(path): digest(content) for path, content in files.items()}
    digests |= {str(h.path): "" if h.new is None else digest(h.new) for h in hooks}
    stamp.cache.write("pieces", black, formatter.used)
    stamp.cache.write("examples", stamp.generator, examples.passed)
    stamp.save(packages, examples.other_files() | digests, folders)
    return changes


def _render(project: Project, dialects: Sequence[Dialect]) -> dict[Path, str]:
    target = Target(project.output, project.package)
    by_size = sorted(dialects, key=lambda dialect: len(dialect.ops))
    largest, others = by_size[-1:], by_size[:-1]
    if sum(len(dialect.ops) for dialect in others) < _OPS_WORTH_A_PROCESS:
        files = render(dialects, target)
    else:
        files, more = both(
            lambda: render(largest, target), lambda: render(others, target)
        )
        files += more
    return {project.output / file.path: file.text for file in files}


def _render_pages(
    project: Project, dialects: Sequence[Dialect], taken: Collection[Path]
) -> dict[Path, str]:
    """Render the reference pages and the user's templates."""
    own = UserBackends(project.templates)
    texts: dict[Path, str] = {}
    for dialect in dialects:
        folder, data = project.output / dialect.package, describe(dialect)
        names = [PAGE, *(path.name for path in taken if path.parent == folder)]
        files = {PAGE: render_reference(data), **own.render(data, names)}
        texts |= {folder / name: text for name, text in files.items()}
    return texts


def _hook_changes(project: Project, dialects: Sequence[Dialect]) -> list[Change]:
    """Return one entry for each hooks file, changed or not. Dialects may share one."""
    target = Target(project.output, project.package)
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


def _compare(
    project: Project, packages: list[str], files: dict[Path, bytes], hooks: list[Change]
) -> list[Change]:
    changes = [
        Change(path, read_if_present(path), new) for path, new in sorted(files.items())
    ]
    for package in packages:
        _require_own_folder(project.output / package, changes)
    wanted = {str(path) for path in files}
    for path in find_leftovers(owned_folders(project, packages), wanted):
        changes.append(Change(path, read_if_present(path), None))
    return [change for change in (*hooks, *changes) if change.old != change.new]


def _require_own_folder(folder: Path, changes: list[Change]) -> None:
    """A mistyped `output` must not cost someone a package that they wrote by hand."""
    if not is_generated_package(folder):
        for change in changes:
            if change.old and change.path.is_relative_to(folder):
                raise FileError(
                    change.path,
                    "opgen did not write this file and will not replace it; "
                    "move it, or choose another output folder",
                )
