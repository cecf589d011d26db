"""The trees that users' templates get are documented, and enough to write a verifier."""

import itertools
import json
import re
import runpy
import shutil
from pathlib import Path

import pytest

from opgen import ir, spec
from opgen.backends.registry import describe
from opgen.cli import main
from opgen.model import vocabulary

ROOT = Path(__file__).parents[2]
SPEC = """\
opgen: 1
dialect: toy
sets:
  Real: [f16, f32]
ops:
  matmul:
    operands: {a: "tensor[T, *B, M, K]", b: "tensor[T, K, N]"}
    results: {out: "tensor[T, *B, M, N]"}
    overloads: [{T: [Real, i8]}]
    where: [M <= 2 or T in AnyFloat]
  pool:
    attributes: {kernel: "DenseArray[I64, KH, KW]"}
    operands: {in: "tensor[T & AnyFloat, H, W] & Where[product(shape(self)) > 4]"}
    let: {OH: H / KH}
    results: {out: "tensor[T, OH, W // KW if KW > 1 else -(-W)]"}
    where:
      - all(k <= size for k, size in zip(kernel, shape(in_)[:2]) if not k == 1)
  loop:
    operands: {first: i8 | tensor, inits: "Variadic[AnyType]"}
    results: {outs: "Variadic[*types(inits)]"}
    regions: {body: {arguments: "[type(first), *types(inits)]"}}
    where: ["len(inits) == 0 or inits[0] != f32"]
"""
SHAPES = [[2, 2], [3, 2], [2, 4], [1, 4], [3, 3, 2]]
TYPES = ["i8", "f32", *(("tensor", e, s) for e in ("i8", "f32") for s in SHAPES)]


def spelled(types):
    texts = (
        x if isinstance(x, str) else f"tensor<{'x'.join(map(str, [*x[2], x[1]]))}>"
        for x in types
    )
    return list(texts)


def opgen_takes(name, operands, results, properties="", region=""):
    inputs, outputs = (", ".join(spelled(x)) for x in (operands, results))
    values = ", ".join(f"%0#{index}" for index in range(len(operands)))
    text = (
        f'%0:{len(operands)} = "x.source"() : () -> ({inputs})\n'
        f'"toy.{name}"({values}) {properties} {region} : ({inputs}) -> ({outputs})'
    )
    try:
        ir.parse(text, allow_unregistered=True)
    except ir.Error:
        return False
    return True


def cases():
    """Yield each op's name, what the template's verifier gets, and opgen's verdict."""
    for a, b, out in itertools.product(TYPES, repeat=3):
        yield "matmul", {"a": a, "b": b, "out": out}, opgen_takes(
            "matmul", [a, b], [out]
        )
    for x, out, kernel in itertools.product(
        TYPES, TYPES, [[1, 1], [2, 1], [1, 2], [1]]
    ):
        properties = f"<{{kernel = array<i64: {str(kernel)[1:-1]}>}}>"
        names = {"in_": x, "out": out, "kernel": kernel}
        yield "pool", names, opgen_takes("pool", [x], [out], properties)
    for first, init, out, *body in itertools.product(TYPES[:3], repeat=5):
        a, b = spelled(body)
        region = f'({{^bb0(%a: {a}, %b: {b}): "x.end"() : () -> ()}})'
        names = {"first": first, "inits": [init], "outs": [out], "body": body}
        yield "loop", names, opgen_takes("loop", [first, init], [out], region=region)


def test_a_template_writes_a_verifier_that_agrees_with_opgen(
    make_dialect, write, tmp_path, monkeypatch
):
    make_dialect(SPEC)
    shutil.copytree(Path(__file__).parent / "verifier", tmp_path / "templates")
    settings = 'defs = ["defs/*"]\noutput = "out"\ntemplates = ["templates"]'
    write("pyproject.toml", f"[tool.opgen]\n{settings}")
    monkeypatch.chdir(tmp_path)
    assert main(["generate"]) == 0
    verifier = runpy.run_path("out/toy/verifier.py")
    seen = set()
    for name, names, is_valid in cases():
        if is_valid:
            verifier[name](names)
        else:
            with pytest.raises(verifier["Invalid"]):
                verifier[name](names)
        seen.add((name, is_valid))
    assert len(seen) == 6


def nodes(data):
    if isinstance(data, dict) and "form" in data:
        yield data
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from nodes(each)


@pytest.fixture(scope="module")
def every_node(tmp_path_factory):
    scalable = tmp_path_factory.mktemp("defs") / "toy"
    scalable.mkdir()
    patterns = {
        "a": "vector[f32, [4]]",
        "b": "vector & Where[product(shape(self)) == 4]",
    }
    more = f"  wide:\n    operands: {json.dumps(patterns)}\n"
    (scalable / "ops.yaml").write_text(SPEC + more)
    directories = [*ROOT.glob("tests/dialects/*/"), *ROOT.glob("defs/*/"), scalable]
    dialects = spec.load([each for each in directories if each.is_dir()])
    return list(nodes(json.loads(json.dumps(list(map(describe, dialects))))))


def test_the_page_lists_each_form_with_its_keys(every_node):
    common = {"form", "text", "sort", "anchor", "qualified"}
    page = (ROOT / "docs/trees.md").read_text().partition("## Operators")[0]
    documented = {
        (form, frozenset(re.findall(r"`(\w+)`", keys)) - common)
        for form, keys in re.findall(r"(?m)^\| `(?!form)(\w+)` \|([^|]*)\|", page)
    }
    assert {(n["form"], frozenset(n.keys() - common)) for n in every_node} == documented


def test_no_internal_name_shows(every_node):
    def names(form):
        return {node["name"] for node in every_node if node["form"] == form}

    functions = vocabulary.FUNCTIONS | vocabulary.LATER_FUNCTIONS
    assert names("call") <= {*functions, "len", "type", "is_known"}
    page = (ROOT / "docs/trees.md").read_text().replace("\\|", "|")
    assert {"scalable", "unscaled"} <= names("operator")
    for name in names("operator") | names("directive"):
        assert f"`{name}`" in page


def test_a_format_is_a_tree(write, tmp_path):
    write(
        "toy/ops.yaml",
        """
        opgen: 1
        dialect: toy
        ops:
          one:
            operands: {x: "Optional[AnyType]"}
            format: (`of` $x^ qualified(type($x)))? attr-dict
        """,
    )
    (dialect,) = spec.load([tmp_path / "toy"])
    group, dictionary = describe(dialect)["ops"][0]["format_tree"]
    word, anchor, type = group["then"]
    assert (word["text"], anchor["name"], anchor["anchor"]) == ("of", "x", True)
    assert (type["name"], type["qualified"]) == ("type", True)
    assert type["arguments"][0]["name"] == "x"
    assert (group["otherwise"], dictionary["name"]) == ([], "attr-dict")
