"""The import rules that docs/architecture.md describes."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from opgen import spec

ROOT = Path(__file__).resolve().parents[1]
BUNDLED = sorted(path for path in (ROOT / "defs").iterdir() if path.is_dir())
# What each layer may import, besides itself and the standard library.
ALLOWED = {
    "runtime/opgen/ir": set(),
    "runtime/opgen/hooks": {"opgen.ir", "opgen.dialects"},
    "generated/opgen/dialects": {"opgen.ir", "opgen.hooks", "opgen.spv"},
    "runtime/opgen/spv": {"opgen.ir", "opgen.dialects"},
    "generator/opgen/spec": {"opgen.ir", "yaml", "jsonschema"},
    "generator/opgen/emit": {
        "opgen._saving",
        "opgen.ir",
        "opgen.spec",
        "jinja2",
        "black",
    },
    "generator/opgen/tablegen": {
        "opgen._saving",
        "opgen.ir",
        "opgen.spec",
        "opgen.emit",
    },
}


def imports(path, package):
    """Yield each package that a file imports, and whether it does so on being imported."""
    tree = ast.parse(path.read_bytes())
    for statement in tree.body:
        for node in ast.walk(statement):
            names = [
                alias.name
                for alias in getattr(node, "names", ())
                if isinstance(alias, ast.alias)
            ]
            if isinstance(node, ast.ImportFrom):
                above = package[: len(package) + 1 - node.level] if node.level else []
                names = [
                    ".".join(filter(None, [*above, node.module, n])) for n in names
                ]
            for name in names:
                parts = name.split(".")
                yield ".".join(parts[: 1 + (parts[0] == "opgen")]), node is statement


@pytest.mark.parametrize("layer", ALLOWED)
def test_a_layer_imports_only_those_below_it(layer):
    allowed = {
        *ALLOWED[layer],
        *sys.stdlib_module_names,
        ".".join(layer.split("/")[1:]),
    }
    paths = sorted((ROOT / layer).rglob("*.py"))
    assert paths
    for path in paths:
        package = list(path.relative_to(ROOT).parts[1:-1])
        for name, is_eager in imports(path, package):
            is_lazy_numpy = name in ("numpy", "ml_dtypes") and not is_eager
            assert name in allowed or is_lazy_numpy, f"{path} imports {name}"


def modules_after(code):
    script = f"import sys\nbefore = set(sys.modules)\n{code}\nprint(*set(sys.modules) - before)"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_the_dialects_need_only_the_standard_library():
    paths = sorted((ROOT / "generated").rglob("*.py"))
    names = [
        ".".join(p.relative_to(ROOT / "generated").with_suffix("").parts) for p in paths
    ]
    loaded = modules_after(
        "\n".join(f"import {n.removesuffix('.__init__')}" for n in names)
    )
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {
        "opgen"
    }
    assert not [name for name in loaded if re.match(r"opgen\.(spec|emit|cli)", name)]


def test_the_generator_needs_no_generated_dialect():
    loaded = modules_after(
        "from pathlib import Path\n"
        "from opgen import spec\n"
        "from opgen.backends.registry import Target, render\n"
        f"render(spec.load(list(map(Path, {list(map(str, BUNDLED))}))), Target(Path(), None))"
    )
    assert "opgen.backends.registry" in loaded
    assert not [name for name in loaded if name.startswith("opgen.dialects.")]


def test_no_dialect_but_builtin_is_named_in_the_core():
    names = [
        dialect.name for dialect in spec.load(BUNDLED) if dialect.name != "builtin"
    ]
    either = "|".join(names)
    # A dialect's name in quotes, or in front of the name of something that it defines.
    mention = re.compile(
        rf"""["']({either})["']|(?<![\w.])({either})\.[A-Za-z]|[Tt]osa|TOSA"""
    )
    folders = [
        "generator/opgen/spec",
        "generator/opgen/emit",
        "runtime/opgen/ir",
        "templates",
    ]
    paths = [
        p for f in folders for p in (ROOT / f).rglob("*") if p.suffix in (".py", ".j2")
    ]
    found = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in paths
        for line in path.read_text(encoding="utf-8").splitlines()
        if mention.search(line)
    ]
    assert paths and not found, "\n".join(found)
