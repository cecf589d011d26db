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
SOURCES = [
    path for root in ("generator", "runtime") for path in (ROOT / root).rglob("*.py")
]
# In each order, a part imports only from those before it.
ORDERS = {
    "opgen": "_saving ir _layers model spec plan backends project tablegen cli",
    "opgen.spec": "source terms formats entries rewrites directories loading",
    "opgen.ir": "support builtin exact core loading verify text bytecode reading rewriting ods",
    "opgen.ir.text": "parsing printing",
}
BACK_ENDS = ("python", "spv", "docs", "user", "ods", "irdl")
# `Operation.verify()` and `str(op)`.
EXCEPTIONS = {
    ("opgen.ir.core.operation", "opgen.ir.verify.verifier.verify"),
    ("opgen.ir.core.operation", "opgen.ir.text.printing.printer.to_text"),
}
# What a part may import, besides itself and the standard library.
ALLOWED = {
    "runtime/opgen/ir": set(),
    "runtime/opgen/passes": {"opgen.ir", "opgen.dialects"},
    "runtime/opgen/hooks": {
        "opgen.ir",
        "opgen.dialects",
        "opgen.passes",
        "opgen._layers",
    },
    "generated/opgen/dialects": {
        "opgen.ir",
        "opgen.passes",
        "opgen.hooks",
        "opgen.spv",
    },
    "runtime/opgen/spv": {"opgen.ir", "opgen.dialects"},
    "runtime/opgen/evaluate": {"opgen.ir", "opgen._layers", "opgen.vgf", "numpy"},
    "generator/opgen/model": {"opgen.ir"},
    "generator/opgen/spec": {"opgen.ir", "opgen.model", "yaml", "jsonschema"},
    "generator/opgen/plan": {"opgen.model", "opgen.spec"},
    "generator/opgen/backends": {
        "opgen.ir",
        "opgen.model",
        "opgen.plan",
        "jinja2",
        "black",
    },
}
MOST_MODULES = 16


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts[1:])


def imports(path):
    """Yield each name that a file imports when it runs, and whether it does so at once."""
    package = module_of(path).split(".")[:-1]
    for statement in ast.parse(path.read_bytes()).body:
        if (
            isinstance(statement, ast.If)
            and ast.unparse(statement.test) == "TYPE_CHECKING"
        ):
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Import | ast.ImportFrom):
                level = getattr(node, "level", 0)
                above = package[: len(package) + 1 - level] if level else []
                for alias in node.names:
                    parts = [*above, getattr(node, "module", None), alias.name]
                    yield ".".join(filter(None, parts)), node is statement


def part_of(name, package):
    inside = name.startswith(f"{package}.")
    return name.removeprefix(f"{package}.").split(".")[0] if inside else None


@pytest.mark.parametrize("package", ORDERS)
def test_a_part_imports_only_from_those_before_it(package):
    order, checked = ORDERS[package].split(), set()
    for path in SOURCES:
        own = part_of(module_of(path), package)
        for name, _ in imports(path) if own in order else ():
            checked.add(own)
            other = part_of(name, package)
            if other in order and (module_of(path), name) not in EXCEPTIONS:
                assert order.index(other) <= order.index(own), f"{path} imports {name}"
    assert checked == set(order)


def test_only_the_registry_imports_a_back_end():
    paths = [path for path in SOURCES if part_of(module_of(path), "opgen.backends")]
    for path in paths:
        own = part_of(module_of(path), "opgen.backends")
        for name, _ in imports(path) if own != "registry" else ():
            other = part_of(name, "opgen.backends")
            assert other == own or other not in BACK_ENDS, f"{path} imports {name}"
    assert {path.parent.name for path in paths} >= set(BACK_ENDS)


@pytest.mark.parametrize("layer", ALLOWED)
def test_a_layer_needs_only_what_it_is_allowed(layer):
    allowed = {
        *ALLOWED[layer],
        *sys.stdlib_module_names,
        ".".join(layer.split("/")[1:]),
    }
    paths = sorted((ROOT / layer).rglob("*.py"))
    assert paths
    for path in paths:
        for full, is_eager in imports(path):
            name = ".".join(full.split(".")[: 2 if full.startswith("opgen.") else 1])
            is_lazy_numpy = name in ("numpy", "ml_dtypes") and not is_eager
            is_lazy_kernel = (
                layer.startswith("generated")
                and full.startswith("opgen.evaluate.kernels.")
                and not is_eager
            )
            is_allowed = name in allowed or is_lazy_numpy or is_lazy_kernel
            assert is_allowed, f"{path} imports {name}"


def test_only_evaluate_imports_numpy_at_once():
    eager = {
        part_of(module_of(path), "opgen")
        for path in SOURCES
        for name, is_eager in imports(path)
        if is_eager and name.split(".")[0] == "numpy"
    }
    assert eager == {"evaluate"}


def test_the_names_of_layers_need_no_numpy_and_no_vgf():
    names = [name for name, _ in imports(ROOT / "runtime/opgen/_layers.py")]
    assert {part_of(name, "opgen") for name in names} == {None, "ir", "spv"}


def test_no_directory_is_crowded():
    for directory in {path.parent for path in SOURCES}:
        modules = [
            path for path in directory.glob("*.py") if not path.name.startswith("__")
        ]
        assert len(modules) <= MOST_MODULES, directory


def test_the_model_has_no_word_of_a_target_language():
    for path in (ROOT / "generator/opgen/model").glob("*.py"):
        names = [
            getattr(node, "id", "") or getattr(node, "attr", "")
            for node in ast.walk(ast.parse(path.read_bytes()))
        ]
        assert not [name for name in names if re.search("(?i)python|cpp", name)], path


def test_every_match_names_a_missed_form():
    matches = [
        (path, node)
        for path in SOURCES
        if "generator" in path.relative_to(ROOT).parts
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Match)
    ]
    assert matches
    for path, node in matches:
        last = ast.unparse(node.cases[-1].body[0])
        assert last.startswith("assert_never("), f"{path}:{node.lineno}"


def modules_after(code):
    script = f"import sys\nbefore = set(sys.modules)\n{code}\nprint(*set(sys.modules) - before)"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_the_dialects_need_only_the_standard_library():
    names = [module_of(path) for path in sorted((ROOT / "generated").rglob("*.py"))]
    loaded = modules_after(
        "\n".join(f"import {n.removesuffix('.__init__')}" for n in names)
    )
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {
        "opgen"
    }
    parts = {part_of(name, "opgen") for name in loaded}
    assert parts <= {None, "ir", "passes", "dialects", "hooks", "spv"}


def test_reading_imports_nothing_heavy():
    loaded = modules_after(
        "from opgen import ir\nstr(ir.parse('func.func private @f()'))"
    )
    assert "opgen.ir" in loaded
    assert not {"dataclasses", "inspect", "importlib.metadata"} & set(loaded)


def test_the_generator_needs_no_generated_dialect():
    loaded = modules_after(
        "from pathlib import Path\n"
        "from opgen import spec\n"
        "from opgen.backends.interface import Target\n"
        "from opgen.backends.registry import BackEnds\n"
        f"for dialect in spec.load(list(map(Path, {list(map(str, BUNDLED))}))):\n"
        "    BackEnds(Target(Path())).render(dialect)"
    )
    assert "opgen.backends.registry" in loaded
    assert not [name for name in loaded if name.startswith("opgen.dialects.")]


def test_no_dialect_but_builtin_is_named_in_the_core():
    names = {each.name for each in spec.load(BUNDLED)} - {"builtin"}
    # These are also builtin types or modules of Python, so only an op in quotes counts.
    common = {"affine", "complex", "math", "memref", "tensor", "vector"}
    either, others = "|".join(names - common), "|".join(common)
    # A dialect's name in quotes, or in front of the name of something that it defines.
    mention = re.compile(
        rf"""["']({either})["']|(?<![\w.])({either})\.[A-Za-z]|[Tt]osa|TOSA"""
        rf"""|["']({others})\.[a-z_]+["']"""
    )
    directories = [
        f"generator/opgen/{name}" for name in "model spec plan backends project".split()
    ]
    directories += ["runtime/opgen/ir", "runtime/opgen/passes", "templates"]
    paths = [
        p
        for d in directories
        for p in (ROOT / d).rglob("*")
        if p.suffix in (".py", ".j2")
    ]
    found = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in paths
        for line in path.read_text(encoding="utf-8").splitlines()
        if mention.search(line)
    ]
    assert paths and not found, "\n".join(found)


def test_a_second_copy_of_opgen_adds_no_dialects(tmp_path):
    packages = {"copy": ["builtin", "later"], "plug_in": ["extra"]}
    for root, names in packages.items():
        for name in names:
            (tmp_path / root / "opgen/dialects" / name).mkdir(parents=True)
            (tmp_path / root / "opgen/dialects" / name / "__init__.py").touch()
    code = (
        f"import sys; sys.path += {[str(tmp_path / root) for root in packages]}\n"
        "from opgen.ir.core.dialects import dialect_names; print(*dialect_names())"
    )
    found = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"arith", "extra"} <= set(found) and "later" not in found
