"""`init`, `dump`, `schema`, the reference page, users' back ends and entry points."""

import json
import os
import re
import shutil
import tomllib
from pathlib import Path

import jsonschema
import pytest
import yaml

from opgen.backends.docs import markdown

ROOT = Path(__file__).parents[2]


@pytest.fixture
def started(opgen, tmp_path):
    assert opgen("init", "toy").returncode == 0
    return tmp_path


@pytest.fixture
def templated(started, write):
    with open(started / "pyproject.toml", "a") as file:
        file.write('templates = ["mine"]\n')
    return lambda name, text: write(f"mine/{name}", text)


@pytest.mark.parametrize("name", ["toy", "math", "tosa", "My_2"])
def test_a_new_dialect_round_trips_its_example(opgen, tmp_path, name):
    assert opgen("init", name).returncode == opgen("generate").returncode == 0
    done = opgen("opt", "--load", f"generated/{name}", "example.mlir")
    assert done.stdout == (tmp_path / "example.mlir").read_text() + "\n"


@pytest.mark.parametrize("name", ["../up", "class", "a-b", "", "builtin"])
def test_init_refuses_a_name_that_cannot_work(opgen, tmp_path, name):
    assert opgen("init", name).returncode == 2
    assert not list(tmp_path.iterdir())


def test_init_overwrites_nothing(started, opgen):
    before = {p: p.read_bytes() for p in started.rglob("*") if p.is_file()}
    assert "defs/toy: error: this exists already" in opgen("init", "toy").stderr
    assert "generated/other example-other.mlir" in opgen("init", "other").stdout
    assert all(path.read_bytes() == content for path, content in before.items())


@pytest.mark.parametrize("indent", ["", "  "])
def test_init_adds_to_existing_settings(opgen, write, indent):
    settings = write("pyproject.toml", '[project]\nname = "x"  # Mine.')
    hooks = write(
        ".pre-commit-config.yaml", f"repos:\n# Mine.\n{indent}- repo: meta\nci: 1"
    )
    opgen("init", "toy")
    assert settings.read_text().startswith('[project]\nname = "x"  # Mine.\n')
    assert tomllib.loads(settings.read_text())["tool"]["opgen"]["output"] == "generated"
    assert "# Mine." in hooks.read_text()
    repos = yaml.safe_load(hooks.read_text())["repos"]
    assert [repo["repo"] for repo in repos] == ["local", "meta"]


def test_init_says_what_to_add_to_a_file_that_it_cannot_extend(opgen, write):
    hooks = write(".pre-commit-config.yaml", "{repos: []}")
    assert "id: opgen" in opgen("init", "toy").stdout
    assert hooks.read_text() == "{repos: []}"


def test_init_points_editors_at_the_schema(started, opgen):
    spec = started / "defs/toy/ops.yaml"
    link = re.search(r"yaml-language-server: \$schema=(\S+)", spec.read_text())[1]
    schema = json.loads(opgen("schema").stdout)
    assert json.loads((spec.parent / link).read_text()) == schema
    jsonschema.validate(yaml.safe_load(spec.read_text()), schema)


def mappings(data):
    if isinstance(data, dict):
        yield data
    if isinstance(data, dict | list):
        for child in data.values() if isinstance(data, dict) else data:
            yield from mappings(child)


def test_the_schema_describes_every_key(opgen):
    tables = (
        m.get("properties", {}) for m in mappings(json.loads(opgen("schema").stdout))
    )
    described = {(k, "description" in v) for table in tables for k, v in table.items()}
    assert ("operands", True) in described
    assert [key for key, has_text in described if not has_text] == []


def test_dump_prints_the_resolved_model(started, opgen):
    (dialect,) = json.loads(opgen("dump").stdout)["dialects"]
    matmul = dialect["ops"][2]
    assert (matmul["name"], matmul["class_name"]) == ("toy.matmul", "Matmul")
    assert matmul["operands"][0]["declaration"] == "tensor[T, M, K]"
    assert matmul["overloads"] == [{"T": ["i32", "i64", "f32", "f64"]}]


def test_every_key_of_the_model_is_documented(opgen):
    model = json.loads(opgen("dump", cwd=ROOT).stdout)
    for mapping in list(mappings(model)):
        if "overloads" in mapping:
            mapping["overloads"] = []
    pages = [
        (ROOT / "docs" / name).read_text() for name in ("generating.md", "trees.md")
    ]
    documented = set(re.findall(r"`(\w+)`", "".join(pages)))
    assert {key for mapping in mappings(model) for key in mapping} - documented == set()


def test_the_reference_page_has_each_part_of_an_op(started, opgen):
    opgen("generate")
    page = (started / "generated/toy/README.md").read_text()
    matmul = page.partition("### `toy.matmul`")[2]
    assert "functional-type(operands, results)" in matmul
    assert "| operand | `lhs` | `tensor[T, M, K]` |" in matmul
    assert "| `i32`, `i64`, `f32`, `f64` |" in matmul
    assert '```mlir\n%0 = toy.input "a"' in matmul


def test_spec_text_stays_text_on_the_page(opgen, write, tmp_path):
    text = "a | b <script>x</script> {{ 7 * 7 }} ``` [l](u)"
    spec = f"opgen: 1\ndialect: toy\nops:\n  a: {{summary: '{text}', description: '{text}'}}"
    write("defs/toy/ops.yaml", spec)
    opgen("generate", "defs/toy", "-o", "out")
    shown = r"a \| b &lt;script&gt;x&lt;/script&gt; {{ 7 \* 7 }} \`\`\` \[l\](u)"
    assert (tmp_path / "out/toy/README.md").read_text().count(shown) == 3


@pytest.mark.parametrize(
    "function, text, expected",
    [
        (markdown.prose, "`a<b` in a_b, _c_", r"`a<b` in a_b, \_c\_"),
        (markdown.prose, "# A\n===\n    - b `", "\\# A\n\\===\n- b \\`"),
        (markdown.cell, "`a | b`\nc | d", r"`a \| b` c \| d"),
        (markdown.code, "`a`", "`` `a` ``"),
        (markdown.fenced, "```\n<b>", "````text\n```\n<b>\n````"),
    ],
)
def test_markdown_escapes(function, text, expected):
    assert function(text) == expected


def test_a_users_back_end_is_rendered_checked_and_cleared(started, templated, opgen):
    templated("_row.j2", "{{ op.name }}\n")
    loop = '{% for op in dialect.ops %}\n{% include "_row.j2" %}\n{% endfor %}\n'
    template = templated("lists/{{ dialect.name }}.txt.j2", loop)
    assert opgen("generate").returncode == 0
    output = started / "generated/toy/lists/toy.txt"
    assert output.read_text() == "toy.input\ntoy.add\ntoy.matmul\n"
    templated("_row.j2", "{{ op.mnemonic }}\n")
    assert "+matmul" in opgen("generate", "--check").stdout
    template.unlink()
    assert opgen("generate").returncode == 0
    left = set(os.listdir(started / "generated/toy")) - {"py.typed"}
    assert left == {"README.md", "__init__.py", "ops.py"}


@pytest.mark.parametrize(
    "name, text, message",
    [
        ("a.j2", "x\n{{ dialect.nmae }}", "mine/a.j2:2: error: 'dict object' has no"),
        ("a.j2", "x\n{% fro %}", "mine/a.j2:2: error: Encountered unknown tag"),
        ("a.j2", "x\n{{ 1 // 0 }}", "mine/a.j2:2: error: ZeroDivisionError"),
        ("{{ '..' }}/a.j2", "", "which is not a path inside the dialect's package"),
        ("ops.py.j2", "", "which clashes with another generated file"),
    ],
)
def test_a_bad_template_is_located(started, templated, opgen, name, text, message):
    templated(name, text)
    assert message in opgen("generate").stderr
    assert not (started / "generated").exists()


def offer(write, name):
    """Return an environment in which the generated dialect counts as installed."""
    info = f"installed/{name}-1.dist-info"
    write(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    write(f"{info}/entry_points.txt", f"[opgen.dialects]\n{name} = {name}\n")
    return os.environ | {"PYTHONPATH": os.pathsep.join(["generated", "installed"])}


def test_an_entry_point_offers_a_dialect(started, opgen, write):
    opgen("generate")
    env = offer(write, "toy")
    assert "unknown dialect 'toy'" in opgen("opt", "example.mlir").stderr
    assert "toy.matmul" in opgen("opt", "example.mlir", env=env).stdout


def test_an_offered_dialect_outranks_one_that_was_bundled_later(opgen, write):
    assert opgen("init", "tensor").returncode == opgen("generate").returncode == 0
    env = offer(write, "tensor")
    assert "has no op 'input'" in opgen("opt", "example.mlir").stderr
    assert "tensor.matmul" in opgen("opt", "example.mlir", env=env).stdout


def test_a_copy_of_a_bundled_dialect_takes_a_new_op(opgen, tmp_path, write):
    shutil.copytree(ROOT / "defs/spirv", tmp_path / "defs/spirv")
    entry = "ops:\n  Hypot: {extends: Broadcast, opcode: 200, overloads: [{T: f32}]}"
    write("defs/spirv/more.yaml", f"opgen: 1\ndialect: spirv\n{entry}")
    assert opgen("generate", "defs/spirv", "-o", "out").stderr == ""
    text = """
    spirv.module Logical Vulkan requires #spirv.vce<v1.5, [GraphARM], []> {
      spirv.ARM.Graph @g(%x: !t) -> !t {
        %y = spirv.Tosa.Hypot %x, %x : !t, !t -> !t
        spirv.ARM.GraphOutputs %y : !t
      }
    }""".replace("!t", "!spirv.arm.tensor<2xf32>")
    done = opgen("opt", "--load", "out/spirv", input=text)
    assert done.stderr == ""
    assert "spirv.Tosa.Hypot %arg0, %arg0" in done.stdout
