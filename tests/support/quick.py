"""Turns specs into imported packages without black, for tests that need many dialects."""

import importlib
import sys
from contextlib import contextmanager

from opgen import ir, spec
from opgen.backends.interface import Target
from opgen.backends.registry import BackEnds
from opgen.ir.core import dialects


@contextmanager
def private_dialects(folder):
    """Forget afterwards what was imported from `folder`."""
    before = dict(dialects._registered)
    try:
        yield
    finally:
        dialects._registered.clear()
        dialects._registered.update(before)
        for name, module in list(sys.modules.items()):
            if str(vars(module).get("__file__")).startswith(str(folder.resolve())):
                del sys.modules[name]


def rendered(folder, files):
    """Write `files` under `folder`, and return the code for the dialects among them."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else content.encode()
        (folder / name).write_bytes(data)
    specs = sorted({(folder / name).parent for name in files})
    back_ends = BackEnds(Target(folder / "out"))
    return {
        path.relative_to(folder / "out").as_posix(): file.text
        for dialect in spec.load(specs, check=back_ends.check)
        for path, file in back_ends.render(dialect).items()
        if file.is_python
    }


@contextmanager
def imported(folder, files):
    """Yield the first dialect's package, once every generated module is imported."""
    code = rendered(folder, files)
    for name, text in code.items():
        (folder / "out" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "out" / name).write_text(text, encoding="utf-8")
    with private_dialects(folder):
        packages = {}
        for name in code:
            package, _, file = name.partition("/")
            packages[package] = ir.load_dialect(folder / "out" / package).package
            if file.endswith(".py") and file != "__init__.py":
                importlib.import_module(f".{file[:-3]}", packages[package])
        yield sys.modules[next(iter(packages.values()))]
