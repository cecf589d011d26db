"""Turns specs into imported packages without black, for tests that need many dialects."""

import importlib
import sys
from contextlib import contextmanager

from opgen import ir, spec
from opgen.backends.interface import Target
from opgen.backends.registry import BackEnds
from opgen.ir.core import dialects


@contextmanager
def private_dialects(directory):
    """Forget afterwards what was imported from `directory`."""
    before = dict(dialects._registered)
    try:
        yield
    finally:
        dialects._registered.clear()
        dialects._registered.update(before)
        for name, module in list(sys.modules.items()):
            if str(vars(module).get("__file__")).startswith(str(directory.resolve())):
                del sys.modules[name]


def rendered(directory, files):
    """Write `files` under `directory`, and return the code for the dialects among them."""
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else content.encode()
        (directory / name).write_bytes(data)
    specs = sorted({(directory / name).parent for name in files})
    back_ends = BackEnds(Target(directory / "out"))
    return {
        path.relative_to(directory / "out").as_posix(): file.text
        for dialect in spec.load(specs, check=back_ends.check)
        for path, file in back_ends.render(dialect).items()
        if file.is_python
    }


@contextmanager
def imported(directory, files):
    """Yield the first dialect's package, once every generated module is imported."""
    code = rendered(directory, files)
    for name, text in code.items():
        (directory / "out" / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / "out" / name).write_text(text, encoding="utf-8")
    with private_dialects(directory):
        packages = {}
        for name in code:
            package, _, file = name.partition("/")
            packages[package] = ir.load_dialect(directory / "out" / package).package
            if file.endswith(".py") and file != "__init__.py":
                importlib.import_module(f".{file[:-3]}", packages[package])
        yield sys.modules[next(iter(packages.values()))]
