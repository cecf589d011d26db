"""Start a dialect in the working directory: a spec, an example, settings and a hook."""

from __future__ import annotations

import argparse
import keyword
import os
import re
import textwrap
import tomllib
from pathlib import Path

import yaml

from opgen._saving import discard, is_read_only
from opgen.backends.errors import FileError
from opgen.backends.rendering import new_environment
from opgen.ir.core.dialects import is_reserved
from opgen.project.changes import Change, apply, read_if_present
from opgen.project.config import read_toml
from opgen.project.leftovers import find_temporaries
from opgen.spec.source.schema import schema_text

_SETTINGS = Path("pyproject.toml")
_MYPY_FILES = ("mypy.ini", ".mypy.ini", "setup.cfg")
_HOOKS = Path(".pre-commit-config.yaml")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", type=_name, metavar="NAME", help="the dialect's name")


def run(args: argparse.Namespace) -> int:
    name: str = args.name
    directory = Path("defs", name)
    for temporary in find_temporaries([directory, *directory.parents]):
        discard(temporary)
    if os.path.lexists(directory) and (
        not directory.is_dir() or any(directory.iterdir())
    ):
        raise FileError(directory, "this exists already, and init overwrites nothing")
    example = _free_path("example.mlir", f"example-{name}.mlir")
    changes = [
        Change(directory / "ops.yaml", None, _starter("ops.yaml", name).encode()),
        Change(example, None, _starter("example.mlir", name).encode()),
        *_schema(),
        *_settings(name),
        *_commit_hook(name),
    ]
    apply([change._replace(is_hand_written=True) for change in changes])
    for change in changes:
        print("wrote" if change.old is None else "added to", change.path)
    print(f"\nNext:\n  opgen generate\n  opgen opt --load {_output()}/{name} {example}")
    return 0


def _name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,63}", text) or keyword.iskeyword(text):
        raise argparse.ArgumentTypeError(
            f"'{text}' cannot name both a dialect and a Python package; "
            "use a letter, then letters, digits or '_', and no Python keyword"
        )
    if text == "opgen":
        raise argparse.ArgumentTypeError(
            "a package of that name would hide opgen itself"
        )
    if is_reserved(text):
        raise argparse.ArgumentTypeError(f"'{text}' is the name of a bundled dialect")
    return text


def _starter(file: str, name: str) -> str:
    return new_environment().get_template(f"init/{file}.j2").render(name=name)


def _free_path(*names: str) -> Path:
    for name in names:
        if not os.path.lexists(name):
            return Path(name)
    raise FileError(names[-1], "this exists already, and init overwrites nothing")


def _schema() -> list[Change]:
    path = Path("defs", "schema.json")
    return [] if os.path.lexists(path) else [Change(path, None, schema_text().encode())]


def _own_table() -> object:
    tools = read_toml(_SETTINGS)[1].get("tool") if _SETTINGS.exists() else None
    return tools.get("opgen") if isinstance(tools, dict) else None


def _output() -> object:
    table = _own_table()
    return table.get("output", "generated") if isinstance(table, dict) else "generated"


def _settings(name: str) -> list[Change]:
    if _own_table() is not None:
        print(f"kept [tool.opgen] in {_SETTINGS}; its `defs` must cover defs/{name}")
        return []
    old, table = read_if_present(_SETTINGS), _starter("pyproject.toml", name)
    mypy = _starter("mypy.toml", name)
    # These settings change how mypy names modules, which a project may rely on.
    if old or any(map(os.path.lexists, _MYPY_FILES)):
        print(f"kept mypy's settings; to check your dialects, it needs:\n\n{mypy}")
    else:
        # opgen's table comes last, where a line added to the file belongs to it.
        table = f"{mypy}\n{table}"
    if is_read_only(_SETTINGS):
        return _by_hand(_SETTINGS, table)
    new = old + _in_style_of(old, _gap(old) + table) if old else table.encode()
    try:
        tomllib.loads(new.decode("utf-8-sig"))
    except tomllib.TOMLDecodeError:
        return _by_hand(_SETTINGS, table)
    return [Change(_SETTINGS, old, new)]


def _commit_hook(name: str) -> list[Change]:
    old, entry = read_if_present(_HOOKS), _starter("pre-commit.yaml", name)
    if old and re.search(rb"\bid:\s*[\"']?opgen\b", old):
        return []
    if is_read_only(_HOOKS):
        return _by_hand(_HOOKS, entry)
    if not old:
        return [Change(_HOOKS, old, f"repos:\n{textwrap.indent(entry, '  ')}".encode())]
    # Only lines are added, so that comments and layout survive. The hook goes first,
    # where later hooks see what it wrote.
    first = re.search(rb"(?m)^repos:.*\n(?=(?:[ \t]*(?:#.*)?\r?\n)*( *)-)", old)
    if first is not None:
        added = _in_style_of(old, textwrap.indent(entry, first[1].decode()))
        new = old[: first.end()] + added + old[first.end() :]
        if _repos(new) == yaml.safe_load(entry) + _repos(old):
            return [Change(_HOOKS, old, new)]
    return _by_hand(_HOOKS, entry)


def _repos(content: bytes) -> list[object]:
    try:
        return list(yaml.safe_load(content)["repos"])
    except (yaml.YAMLError, TypeError, KeyError):
        return []


def _gap(content: bytes) -> str:
    return "\n" if content.endswith(b"\n") else "\n\n"


def _in_style_of(content: bytes, text: str) -> bytes:
    return (text.replace("\n", "\r\n") if b"\r\n" in content else text).encode()


def _by_hand(path: Path, text: str) -> list[Change]:
    print(f"kept {path}, which init cannot safely extend; add this to it:\n\n{text}")
    return []
