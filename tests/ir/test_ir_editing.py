"""Building and changing IR from Python."""

import gc
import weakref
from copy import deepcopy

import pytest

from opgen import ir, spv
from opgen.dialects import arith, builtin, cf, func, spirv
from opgen.dialects.spirv import tosa

FUNCTION = """
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
"""
BRANCHES = """
func.func @f(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %0 = arith.addi %a, %a : i32
  cf.br ^join(%0 : i32)
^right:
  cf.br ^join(%a : i32)
^join(%x: i32):
  return %x : i32
}
"""


def body(module):
    return [line.strip() for line in str(module).split("\n")[2:-2]]


def test_use_lists_follow_edits():
    _, function, add, mul, _ = ir.parse(FUNCTION).walk()
    a, b = function.body.arguments
    assert add.result.uses == [(mul, 0), (mul, 1)]
    mul.rhs = b
    assert (add.result.uses, b.users) == ([(mul, 0)], [add, mul])
    add.replace_all_uses_with(a)
    add.erase()
    assert (a.users, b.users) == ([mul], [mul])


def test_a_used_op_cannot_be_erased():
    module = ir.parse(FUNCTION, "m.mlir")
    before, add = str(module), list(module.walk())[2]
    with pytest.raises(ir.Error, match="m.mlir:3:8: error: .*while arith.muli uses"):
        add.erase()
    assert str(module) == before


def test_insertion_points():
    module = ir.parse(FUNCTION)
    _, function, add, mul, _ = module.walk()
    with ir.InsertionPoint.after(add):
        one = arith.Constant(value=1, result_type=ir.i32)
        more = arith.SubI(add, one)
    add.result.replace_all_uses_with(more, except_in=more)
    with ir.InsertionPoint(function.body, ir.NameLocation("late")):
        last = arith.AndI(mul, mul)
    module.verify()
    assert last.location == ir.NameLocation("late")
    assert body(module) == [
        "%0 = arith.addi %arg0, %arg1 : i32",
        "%c1_i32 = arith.constant 1 : i32",
        "%1 = arith.subi %0, %c1_i32 : i32",
        "%2 = arith.muli %1, %1 : i32",
        "%3 = arith.andi %2, %2 : i32",
        "return %2 : i32",
    ]


def test_a_refused_builder_changes_nothing():
    module = ir.parse(FUNCTION)
    before, add = str(module), list(module.walk())[2]
    with ir.InsertionPoint.before(add), pytest.raises(ir.Error, match="lhs must be"):
        arith.AddF(add.lhs, add.rhs)
    assert str(module) == before and add.lhs.users == [add]


def test_moving_an_op_below_its_user_is_caught():
    module = ir.parse(FUNCTION)
    _, _, add, mul, _ = module.walk()
    add.move_after(mul)
    with pytest.raises(ir.Error, match="operand 0 is not defined before this use"):
        module.verify()


def test_an_operand_whose_op_was_taken_out_is_caught():
    module = ir.parse(FUNCTION)
    list(module.walk())[2].detach()
    with pytest.raises(ir.Error, match="in no block"):
        module.verify()


def test_editing_one_of_two_equal_ops_leaves_the_other():
    lines = "".join(f"%{i} = arith.addi %a, %a : i32\n" for i in range(4))
    module = ir.parse(f"func.func @f(%a: i32) {{\n{lines}return\n}}")
    second, third = list(module.walk())[3:5]
    second.overflowFlags = "nsw"
    third.attributes["my.note"] = ir.StringAttr("x")
    module.verify()
    assert body(module)[:4] == [
        "%0 = arith.addi %arg0, %arg0 : i32",
        "%1 = arith.addi %arg0, %arg0 overflow<nsw> : i32",
        '%2 = arith.addi %arg0, %arg0 {my.note = "x"} : i32',
        "%3 = arith.addi %arg0, %arg0 : i32",
    ]


def test_an_invalid_op_prints_in_generic_form():
    module = ir.parse(FUNCTION)
    list(module.walk())[1].body.arguments[0].set_type(ir.i8)
    assert '"arith.addi"(%arg0, %arg1)' in str(module)


def test_a_property_keeps_its_kind():
    add = list(ir.parse(FUNCTION).walk())[2]
    with pytest.raises(ir.Error, match="overflowFlags: expected #arith.overflow"):
        add.attributes["overflowFlags"] = ir.IntegerAttr(1)
    with pytest.raises(ir.Error, match="did you mean 'nsw'"):
        add.overflowFlags = ["nssw"]


def test_a_clone_shares_nothing_that_can_change():
    module = ir.parse(BRANCHES)
    before, copy = str(module), module.clone()
    copy.verify()
    assert str(copy) == before
    next(op for op in copy.walk() if isinstance(op, cf.Branch)).erase()
    assert str(module) == before


def test_dominance():
    _, function, branch, add, _, _, end = ir.parse(BRANCHES).walk()
    assert ir.dominates(function.body.arguments[0], end)
    assert ir.dominates(branch, add)
    assert not ir.dominates(add, end)
    assert not ir.dominates(add.result, add)


def test_walk_orders_and_erasing_on_the_way():
    module = ir.parse(FUNCTION)
    after = [op.name for op in module.walk(post_order=True)]
    assert after[2:] == ["func.return", "func.func", "builtin.module"]
    seen = []
    for op in module.walk():
        seen.append(op.name)
        if isinstance(op, func.Func):
            op.erase()
    assert seen == ["builtin.module", "func.func"]


def test_symbols():
    module = ir.parse(
        "module @inner { func.func private @g() }\nfunc.func private @f()"
    )
    table = ir.SymbolTable(module)
    assert list(table) == ["inner", "f"]
    assert table.lookup(ir.SymbolRefAttr("inner", "g")).sym_name == "g"
    assert table.lookup("g") is None


def test_an_op_cannot_hold_itself():
    outer, inner = builtin.Module(), builtin.Module()
    outer.body.entry.append(inner)
    with pytest.raises(ir.Error, match="inside itself"):
        inner.body.entry.append(outer)


def test_a_chain_of_200000_ops_is_walked_cloned_printed_and_freed():
    graph = spirv.Graph.with_inputs("chain", spirv.Tensor([1], ir.f32))
    x = shared = graph.body.arguments[0]
    with ir.InsertionPoint(graph.body):
        for _ in range(200_000):
            x = tosa.Add(x, shared).output
    graph.set_outputs(x)
    copy = graph.clone()
    copy.verify()
    assert sum(1 for _ in copy.walk()) == 200_002
    assert ir.to_text(copy).count("\n") == 200_003
    copy.erase()
    gone = weakref.ref(graph)
    del graph, copy, x, shared
    gc.collect()
    assert gone() is None


def test_mobilenet_is_read_edited_and_printed(shared):
    text = (shared / "cases/models/mobilenet_v2_int8.mlir").read_text()
    module = ir.parse(text, implicit_module=False)
    assert str(module) == text.rstrip()
    conv = next(op for op in module.walk() if isinstance(op, tosa.Conv2D))
    conv.local_bound = True
    module.verify()
    old = "local_bound = false"
    assert str(module) == text.rstrip().replace(old, "local_bound = true", 1)
    conv.stride = (1, 1)
    with pytest.raises(ir.Error, match="spirv.Tosa.Conv2D: output must be"):
        module.verify()


def test_a_plain_number_never_changes_on_the_way_in():
    x = spirv.Constant.tensor(0, ir.i8)
    clamp = tosa.Clamp(x, min_val=-128, max_val=127, nan_mode="Ignore")
    with pytest.raises(ir.Error, match="max_val: 255 does not fit in i8"):
        clamp.max_val = 255
    assert clamp.max_val == 127


def test_deepcopy_clones():
    module = ir.parse(FUNCTION)
    twin = deepcopy(module)
    assert twin is not module and str(twin) == str(module)


def test_a_graph_is_not_taken_from_its_module():
    graph = spirv.Graph.with_inputs("g", spirv.Tensor([1], ir.f32))
    graph.set_outputs(*graph.body.arguments)
    module = spv.make_module(graph)
    with pytest.raises(ir.Error, match="in a module already"):
        spv.make_module(graph)
    assert graph.parent is module
