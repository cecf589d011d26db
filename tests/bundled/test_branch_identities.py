"""The canonical rules of cf and func."""

import pytest

from opgen import ir, passes

HEAD = """func.func private @use(i32)
func.func @f(%c: i1, %x: i32, %y: i32) {"""
USE = "call @use(%z) : (i32) -> ()"
END = f"^end(%z: i32): {USE} return"
OTHER = "^other: call @use(%y) : (i32) -> () cf.br ^end(%y : i32)"
USE_X = "call @use(%x) : (i32) -> () return"

CASES = {
    "assertion": ('%t = arith.constant true cf.assert %t, "never" return', "return"),
    "known condition": (
        f"%t = arith.constant true cf.cond_br %t, ^end(%x : i32), ^other {OTHER} {END}",
        USE_X,
    ),
    "detour if true": (
        f"""cf.cond_br %c weights([1, 2]), ^on(%x : i32), ^other
        ^on(%v: i32): cf.br ^end(%v : i32) {OTHER} {END}""",
        f"cf.cond_br %c weights([1, 2]), ^end(%x : i32), ^other {OTHER} {END}",
    ),
    "two detours if false": (
        f"""cf.cond_br %c, ^other, ^a
        ^a: cf.br ^b ^b: cf.br ^end(%x : i32) {OTHER} {END}""",
        f"cf.cond_br %c, ^other, ^end(%x : i32) {OTHER} {END}",
    ),
    "ring of jumps": (
        "cf.cond_br %c, ^a, ^b ^a: cf.br ^b ^b: cf.br ^a",
        None,
    ),
    "argument used later": (
        f"""cf.cond_br %c, ^on(%x : i32), ^on(%y : i32)
        ^on(%z: i32): cf.br ^loop ^loop: {USE} cf.br ^loop""",
        None,
    ),
    "switch without cases": (
        f"cf.switch %y : i32, [default: ^end(%x : i32)] {END}",
        USE_X,
    ),
    "switch with one outcome": (
        f"cf.switch %y : i32, [default: ^end(%x : i32), 1: ^end(%x : i32)] {END}",
        USE_X,
    ),
    "switch with two outcomes": (
        f"cf.switch %y : i32, [default: ^end(%x : i32), 1: ^end(%y : i32)] {END}",
        None,
    ),
    "known callee": (
        "%f = constant @use : (i32) -> () call_indirect %f(%x) : (i32) -> () return",
        USE_X,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_an_identity(name):
    before, after = CASES[name]
    module = ir.parse(f"{HEAD} {before} }}")
    passes.canonicalize(module)
    module.verify()
    assert str(module) == str(ir.parse(f"{HEAD} {after or before} }}"))
