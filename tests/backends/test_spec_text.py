"""What a spec says stays text, and how its files are saved does not change the code."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from quick import imported, rendered

from opgen import ir
from opgen.backends.python.formatting import format_python

TESTS = Path(__file__).parents[1]
AWKWARD = [
    '"""; raise SystemExit; """',
    "''' \\",
    'ends in a quote"',
    '\\N{x} \\u12 \\""""',
    "{{ 7 * 7 }} {% raw %} {0} %s",
    "two\nlines\r\x0c\x00\x85\u2028 # noqa",
    "größe 大小 \u202e\U0001f600\xa0.",
    "see ir. and ods. and func.call of f",
]
SPEC = """opgen: 1
dialect: toy
summary: Größe, 大小.
enums:
  Switch: {cases: [on, no, null, ~]}
ops:
  a:
    description: |
      Two
      lines.
    availability: {version: 001000.10}
    attributes:
      on: Switch = no
    format: >-
      $on
      attr-dict
"""


def spec_with(text):
    prose = {"summary": text, "description": text}
    op = {
        "attributes": {"func": f"Str = {text!r}", "case": "Case", "n": "I32 = 1"},
        "where": [{"check": "n > 0", "message": text}, f"func == {text!r}"],
        "format": "$case attr-dict",
        "instruction_set": text,
        "availability": {"version": text, "extensions": [text]},
    }
    whole = {
        "opgen": 1,
        "dialect": "toy",
        "enums": {"Case": {"summary": text, "cases": [text]}},
        "types": {"Box": {"parameters": {"label": f"Str = {text!r}"}, **prose}},
        "traits": {"own": {"summary": text}},
        "ops": {"a": op | prose},
    }
    escapes = {ord(c): f"\\u{ord(c):04x}" for c in "\x85\u2028"}
    return json.dumps(whole | prose, ensure_ascii=False).translate(escapes)


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text(tmp_path, text):
    with imported(tmp_path, {"toy/ops.yaml": spec_with(text)}) as toy:
        op = toy.A(case=text)
        assert (op.func, op.case, toy.Box().label) == (text, text, text)
        assert op.availability == (text, (text,), ())
        assert toy.A.__doc__.split() == (text + "\n" + text).split()
        assert ir.parse(str(op)).regions[0].entry.first.case == text
        with pytest.raises(ir.Error) as caught:
            toy.A(case=text, n=0)
        assert caught.value.message == f"toy.a: {text}; n is 0"
    code = (tmp_path / "out/toy/ops.py").read_text(encoding="utf-8")
    assert ast.parse(format_python(code)).body


@pytest.mark.parametrize(
    "name",
    ["class", "1 b", "__init__", "_links", "ir", "coding=utf-16", "大小", "a..b"],
)
def test_any_file_name_gives_a_module_inside_the_package(tmp_path, name):
    with imported(tmp_path, {f"toy/{name}.yaml": SPEC}) as toy:
        assert toy.A().on == "no"
    written = [p for p in (tmp_path / "out").rglob("*") if p.suffix == ".py"]
    assert [path.parent for path in written] == [tmp_path / "out" / "toy"] * 2


def test_yaml_converts_no_scalar(tmp_path):
    with imported(tmp_path, {"toy/ops.yaml": SPEC}) as toy:
        assert list(toy.SwitchAttr.cases) == ["on", "no", "null", "~"]
        assert toy.A.availability.version == "001000.10"


@pytest.mark.parametrize(
    ("directory", "data"),
    [
        ("toy", SPEC.replace("\n", "\r\n").encode()),
        ("toy", SPEC.replace("\n", "\r").encode()),
        ("toy", SPEC.encode("utf-8-sig")),
        ("toy", SPEC.encode("utf-16")),
        ("toy", ("\ufeff" + SPEC).encode("utf-16-be")),
        ("my specs/toy", SPEC.encode()),
        ("größe 2", SPEC.encode()),
    ],
    ids="crlf cr bom utf16 utf16be spaces accents".split(),
)
def test_how_a_spec_is_saved_does_not_matter(tmp_path, directory, data):
    plain = rendered(tmp_path / "plain", {"toy/ops.yaml": SPEC})
    assert rendered(tmp_path / "other", {f"{directory}/ops.yaml": data}) == plain


def test_code_does_not_depend_on_locale_or_hash_seed(tmp_path):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "größe.yaml").write_text(SPEC, encoding="utf-8")
    directories = [tmp_path / "toy", *sorted(TESTS.glob("dialects/*/"))]
    script = """if True:
        import sys
        from pathlib import Path
        from opgen import spec
        from opgen.backends.interface import Target
        from opgen.backends.registry import BackEnds
        from opgen.backends.python.stubs import stubs
        dialects, target = spec.load(list(map(Path, sys.argv[1:]))), Target(Path("o"), None)
        print(ascii([(BackEnds(target).render(d), stubs(d, target)) for d in dialects]))
    """
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    outputs = [
        subprocess.check_output(
            [sys.executable, "-c", script, *filter(Path.is_dir, directories)],
            env=os.environ | settings | {"PYTHONHASHSEED": str(seed)},
        )
        for seed, settings in enumerate([{"PYTHONUTF8": "1"}, ascii_only, {}])
    ]
    assert b"class Pool" in outputs[0] and len(set(outputs)) == 1


def test_modules_and_dialects_may_use_each_other(tmp_path):
    def module(dialect, own, other):
        return f"""
            opgen: 1
            dialect: {dialect}
            enums: {{{own}Mode: {{cases: [a]}}}}
            attributes: {{{own}Tag: {{}}}}
            ops:
              use{own}:
                attributes: {{mode: {other}Mode = a, tag: "Optional[{other}Tag]"}}
        """

    files = {
        "one/a.yaml": module("one", "A", "B"),
        "one/b.yaml": module("one", "B", "two.C"),
        "two/c.yaml": module("two", "C", "one.A"),
    }
    with imported(tmp_path, files) as one:
        assert one.UseA(tag=one.BTag()).mode == one.UseB().mode == "a"
    for first in ("one.a", "one.b", "two.c"):
        command = [sys.executable, "-c", f"import {first}"]
        subprocess.run(command, cwd=tmp_path / "out", check=True)


@pytest.mark.parametrize("name", ["class", "ir", "math", "type"])
def test_a_dialect_may_have_any_name(tmp_path, name):
    home = "opgen: 1\ndialect: home\ntypes: {Box: {}}\nbases: {B: {verify: check}}"
    files = {
        "a/ops.yaml": SPEC + "  b: {extends: home.B, results: {r: home.Box}}",
        f"{name}/ops.yaml": home,
        f"{name}/hooks.py": "def check(op):\n    op.attributes['seen'] = op.attributes['x']",
    }
    with imported(tmp_path, files):
        module = ir.parse('"toy.b"() {x} : () -> !home.Box')
        assert "{seen, x}" in ir.to_text(module)
