"""Mistakes in a program are refused where they are made, and change nothing."""

import warnings

import pytest

from opgen import ir
from opgen.dialects import arith, cf, func
from opgen.ir.core import dialects, operation, trait_names
from opgen.model import vocabulary

TEXT = """
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a : i32
  %1 = arith.muli %a, %a : i32
  return
}
func.func @g(%b: i32) {
  return
}
"""


class Scene:
    def __init__(self):
        self.module = ir.parse(TEXT)
        _, self.f, self.add, self.gone, _, self.g, _ = self.module.walk()
        self.block, self.gone_block = self.f.body.entry, self.g.body.entry
        self.a = self.block.arguments[0]
        self.gone_argument = self.block.add_argument(ir.i32)
        self.point = ir.InsertionPoint.before(self.gone)
        self.block.erase_argument(1)
        self.gone.erase()
        self.g.erase()

    def build_at_the_erased_op(self):
        with self.point:
            arith.AddI(self.a, self.a)


ERASED = [
    lambda s: s.block.append(s.gone),
    lambda s: s.gone.move_before(s.add),
    lambda s: s.add.move_after(s.gone),
    lambda s: s.add.set_operand(0, s.gone),
    lambda s: s.add.set_operand(0, s.gone_argument),
    lambda s: s.add.set_operand(0, s.gone_block.arguments[0]),
    lambda s: s.a.replace_all_uses_with(s.gone.result),
    lambda s: arith.AddI(s.a, s.gone.result),
    lambda s: func.Return([s.gone]),
    lambda s: cf.Branch([s.a], dest=s.gone_block),
    lambda s: s.gone.set_operand(0, s.a),
    lambda s: setattr(s.gone, "lhs", s.a),
    lambda s: s.gone.lhs,
    lambda s: s.gone.verify(),
    lambda s: s.gone.clone(),
    lambda s: s.add.clone({s.a: s.gone.result}),
    lambda s: s.gone_block.append(s.add),
    lambda s: s.f.body.append(s.gone_block),
    lambda s: s.g.body.append(s.block),
    lambda s: ir.InsertionPoint(s.gone_block),
    lambda s: ir.InsertionPoint.after(s.gone),
    Scene.build_at_the_erased_op,
]
WRONG_TYPE = [
    lambda s: arith.AddI(s.a, s.a, location="layer"),
    lambda s: setattr(s.add, "location", "layer"),
    lambda s: setattr(s.a, "location", None),
    lambda s: ir.InsertionPoint(s.block, "layer"),
    lambda s: ir.InsertionPoint.before(s.add, "layer"),
    lambda s: ir.InsertionPoint(s.f),
    lambda s: ir.NameLocation(1),
    lambda s: ir.NameLocation("a", "b"),
    lambda s: ir.FileLocation("a", "1", 1),
    lambda s: ir.FileLocation("a", 1, 1, 2),
    lambda s: ir.CallSiteLocation(ir.FileLocation("a", 1, 1), "b"),
    lambda s: ir.FusedLocation([ir.FileLocation("a", 1, 1), "b"]),
    lambda s: ir.FusedLocation([], "b"),
    lambda s: ir.Error("message", "file"),
    lambda s: ir.StringAttr("a", "i32"),
    lambda s: ir.OpaqueAttr(1),
    lambda s: ir.OpaqueType(1),
    lambda s: ir.TensorType([1], ir.f32, "encoding"),
    lambda s: s.add.attributes.update({1: ir.UnitAttr()}),
    lambda s: s.a.replace_all_uses_with(s.add, except_in=[s.add]),
    lambda s: s.block.append(s.a),
    lambda s: s.f.body.append(s.add),
    lambda s: s.add.clone({s.a: 1}),
    lambda s: ir.dominates(s.add, s.add.result),
    lambda s: s.add.has_trait(None),
]


@pytest.mark.parametrize(
    ("act", "message"),
    [(act, "has been erased") for act in ERASED]
    + [(act, "expected") for act in WRONG_TYPE]
    + [(lambda s: s.f.body.append(s.module.body.entry), "inside itself")],
)
def test_a_mistake_is_refused_at_once(act, message):
    scene = Scene()
    before = ir.to_text(scene.module, debug_info=True)
    with pytest.raises(ir.Error, match=message):
        act(scene)
    assert ir.to_text(scene.module, debug_info=True) == before
    assert scene.a.users == [scene.add]


def test_an_erased_op_can_be_shown_and_erased_again():
    scene = Scene()
    scene.gone.erase()
    assert '"arith.muli"()' in str(scene.gone)


def test_plain_values_that_have_one_meaning_are_taken(tmp_path):
    assert ir.MemRefType([2], ir.f32, None, 1) is ir.parse_type("memref<2xf32, 1>")
    assert ir.FileLocation(tmp_path, 1, 1).file == str(tmp_path)


def test_the_runtime_knows_the_traits_that_specs_can_use():
    assert operation.BUILTIN_TRAITS == vocabulary.TRAITS.keys()


@pytest.fixture(params=["listed", "unlisted"])
def toy(request, make_dialect, monkeypatch):
    """A dialect whose ops are not imported yet, with and without its list of traits."""
    monkeypatch.setattr(dialects, "loaded", [])
    trait_names._complaint.cache_clear()
    package = make_dialect(f"""
        opgen: 1
        dialect: toy
        traits:
          fusable_{request.param}: {{summary: Some op has it.}}
          spare: {{summary: No op has it.}}
        ops:
          a: {{traits: [fusable_{request.param}]}}
        """)
    if request.param == "unlisted":
        package.dialect._traits = None
    yield f"fusable_{request.param}"
    trait_names._complaint.cache_clear()


def test_a_declared_trait_gives_no_warning(toy):
    op = Scene().add
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for name in toy, f"toy.{toy}", "spare", "toy.spare", "terminator":
            assert not op.has_trait(name)


def test_a_misspelt_trait_gives_a_warning_at_the_caller(toy):
    for name, meant in ("puer", "pure"), (toy[1:], toy):
        with pytest.warns(UserWarning, match=f"did you mean '{meant}'") as caught:
            assert not Scene().add.has_trait(name)
        assert caught[0].filename == __file__
