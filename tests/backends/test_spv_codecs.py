"""A user's op gets its codec from its spec."""

import shutil

import pytest
from binaries import module_of, ops_of

from opgen import ir, spv
from opgen.dialects import spirv
from opgen.spec.source.schema import bundled_defs

FLOATS = spirv.Tensor([4], ir.f32)
SPEC = """
opgen: 1
dialect: toy
enums:
  Side: {cases: {Left: 5, Right: 9}}
bases:
  Unary:
    extends: spirv.Tosa
    operands:
      input: X & spirv.Tensor
    results: {output: X}
ops:
  Every:
    extends: Unary
    instruction_set: TOY."1"
    opcode: 7
    availability: {extensions: [SPV_TOY_ops], capabilities: [Float64]}
    attributes:
      class: I64
      small: I8
      slope: F32
      flag: Bool
      side: Side
      nan_mode: spirv.NanMode
      sizes: DenseInts[tensor, i16]
  Next:
    extends: Unary
    opcode: 66
  Titled:
    extends: Unary
    opcode: 67
    attributes: {title: Str}
  Unnumbered:
    extends: Unary
  Outsider:
    operands:
      input: X
    results: {output: X}
"""


def named(toy, name):
    (mnemonic,) = (each for each in toy.dialect.ops if each.endswith(name))
    return toy.dialect.op_class(f"toy.{mnemonic}")


def test_ops_of_another_dialect(make_dialect, opgen, tmp_path):
    toy = make_dialect(SPEC)
    every, following = named(toy, "Every"), named(toy, "Next")
    attributes = {
        "class_": -(1 << 40),
        "small": -3,
        "slope": -0.0,
        "flag": True,
        "side": "Right",
        "nan_mode": "Ignore",
        "sizes": (-1, 2),
    }
    module = module_of(lambda x: following(every(x, **attributes)), FLOATS)
    data = spv.serialize(module)
    assert ir.to_text(spv.deserialize(data)) == ir.to_text(module)
    assert b"SPV_TOY_ops" in data
    assert spv.serialize(spv.deserialize(data)) == data
    assert len(ops_of(spv.deserialize(data), following)) == 1

    (tmp_path / "m.spv").write_bytes(data)
    command = "translate", "--deserialize-spirv", "m.spv"
    assert "instruction 7 of the set 'TOY.\"1\"'" in opgen(*command).stderr
    assert opgen(*command, "--load", "generated/toy").stdout == ir.to_text(module)

    for name, given, wanted in [
        ("Titled", {"title": "t"}, "no constant can hold its attribute 'title'"),
        ("Unnumbered", {}, "its spec gives no `opcode`"),
        ("Outsider", {}, "its spec gives no `instruction_set`"),
    ]:
        cls = named(toy, name)
        with pytest.raises(ir.Error, match=f"{name}: cannot be serialized: {wanted}"):
            module_of(lambda x, cls=cls, given=given: cls(x, **given), FLOATS)


def test_text_does_not_load_the_codecs(opgen):
    text = ir.to_text(module_of(spirv.tosa.Abs, FLOATS))
    done = opgen("opt", input=text, env={"PYTHONVERBOSE": "1"})
    assert "opgen.dialects.spirv.tosa" in done.stderr
    assert "opgen.spv" not in done.stderr
    assert "spirv._binary" not in done.stderr


def test_one_more_entry_in_a_copy_of_the_bundled_dialect(opgen, tmp_path, write):
    shutil.copytree(bundled_defs() / "spirv", tmp_path / "defs/spirv")
    entry = "ops:\n  Hypot: {extends: Broadcast, opcode: 200, overloads: [{T: f32}]}"
    write("defs/spirv/more.yaml", f"opgen: 1\ndialect: spirv\n{entry}")
    assert opgen("generate", "defs/spirv", "-o", "out").returncode == 0
    text = ir.to_text(module_of(spirv.tosa.Pow, FLOATS, FLOATS)).replace("Pow", "Hypot")
    translate = "translate", "--load", "out/spirv"
    assert (
        opgen(*translate, "--serialize-spirv", "-o", "m.spv", input=text).stderr == ""
    )
    assert opgen(*translate, "--deserialize-spirv", "m.spv").stdout == text
