"""A whole run: load, render, check the examples, format, compare, write."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from opgen import spec
from opgen.backends.docs.reference import PAGE, render_reference
from opgen.backends.documented_model import describe
from opgen.backends.python.formatting import Formatter
from opgen.backends.python.stubs import stubs
from opgen.backends.registry import Target, render
from opgen.backends.user.templates import UserBackends
from opgen.model.entries import Dialect

from .cache import digest
from .changes import Change, apply, locked, read_if_present, remove_emptied_folders
from .config import Project
from .examples.checking import Examples
from .examples.process import Runner
from .fingerprints import library_digest
from .hooks.files import find_hooks_file
from .hooks.stubbing import with_stubs
from .leftovers import MANIFEST, find_leftovers, find_temporaries
from .letter_case import remaining
from .linked_specs import folder_to_load
from .ownership import rescues
from .second_core import both
from .stamp import Stamp, owned_folders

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
    dialects = _load(project, stamp, progress)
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
    black = library_digest("_black_version", "opgen.backends.python.formatting")
    formatter = Formatter(stamp.cache.read("pieces", black))
    with examples.checked(runner, progress):
        texts |= _render_pages(project, dialects, texts)
        formatter.prepare(list(modules.values()), progress)
        texts |= {path: formatter.format(text) for path, text in modules.items()}

    files = {path: text.encode() for path, text in texts.items()}
    packages = [dialect.package for dialect in dialects]
    stamp.outputs = {
        str(d.folder): [
            str(f) for f in files if project.output / d.package in f.parents
        ]
        for d in dialects
    }
    stamp.hooks = {str(d.folder): str(find_hooks_file(d, project)) for d in dialects}
    if not write:
        changes = _compare(project, packages, _planned(files), hooks)
        _rescues(project, packages, changes)
        return changes
    folders = sorted(
        {*(f.parent for f in files), *(h.path.resolve().parent for h in hooks)}
    )
    with locked(project.output):
        planned = _planned(files)
        changes = _compare(project, packages, planned, hooks)
        copies = _rescues(project, packages, changes)
        for temporary in find_temporaries(
            {*folders, *owned_folders(project, packages)}
        ):
            temporary.unlink(missing_ok=True)
        apply([*copies, *changes])
        remove_emptied_folders(changes, project.output)

    on_disk = {c.path: c.new if c.is_needed else c.old for c in planned}
    digests = {str(path): digest(content or b"") for path, content in on_disk.items()}
    digests |= {str(h.path): "" if h.new is None else digest(h.new) for h in hooks}
    stamp.cache.write("pieces", black, formatter.used)
    stamp.cache.write("examples", stamp.generator, examples.passed)
    # An idle run would not repeat the warning about a file that is left out.
    if not project.skipped:
        stamp.save(packages, examples.other_files() | digests, folders)
    return [*copies, *changes]


def _load(
    project: Project, stamp: Stamp, progress: Callable[[str], None]
) -> Sequence[Dialect]:
    def load(folders: Sequence[Path], skipped: Collection[Path]) -> Sequence[Dialect]:
        stamp.warnings = []
        return spec.load(
            folders,
            progress,
            skipped,
            lambda warning: stamp.warnings.append(warning.render()),
            project.fail_on_warning,
        )

    skipped = project.skipped
    dialects = load(remaining(project.folders, skipped), skipped)
    folders = [folder_to_load(dialect, project.output) for dialect in dialects]
    if folders == [dialect.folder for dialect in dialects]:
        return dialects
    return load(folders, skipped | {f.parent.resolve() / f.name for f in skipped})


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
    own = UserBackends(project.templates, project.skipped)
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


def _planned(files: dict[Path, bytes]) -> list[Change]:
    # A killed run must not leave a template's file that no list says is opgen's.
    order = sorted(files, key=lambda path: (path.name != MANIFEST, path))
    return [Change(path, read_if_present(path), files[path]) for path in order]


def _compare(
    project: Project, packages: list[str], planned: list[Change], hooks: list[Change]
) -> list[Change]:
    wanted = {str(change.path) for change in planned}
    leftovers = find_leftovers(owned_folders(project, packages), wanted)
    removals = [Change(path, read_if_present(path), None) for path in leftovers]
    return [change for change in (*hooks, *planned, *removals) if change.is_needed]


def _rescues(
    project: Project, packages: list[str], changes: list[Change]
) -> list[Change]:
    folders = [project.output / package for package in packages]
    return [copy for folder in folders for copy in rescues(folder, changes)]
