"""Bytecode that is cut, damaged or made to exhaust the reader. None of it needs MLIR."""

import subprocess
import sys

import pytest
from bytecode_files import assembled, holding, number, numbers, op, section

from opgen import ir

TEXT = """\
module {
  func.func @f(%arg0: i32) -> i32 {
    %c7_i32 = arith.constant 7 : i32
    %0 = arith.addi %arg0, %c7_i32 overflow<nsw> : i32
    return %0 : i32
  }
}
"""
# `TEXT` in the first version of the format and in the newest.
FILES = {
    0: bytes.fromhex(
        "4d4cef52014d4c495232342e302e3067697400011f070103050103070305030905050b0d0339"
        "250501230b131b0b0b0b0b1313130b0f13130b131305035501050f1702a9050f170103030305"
        "07090b0d05110d0305130515170105071701052103031517051711011d1701071f03031d2305"
        "191701091517010b0b2361726974682e6f766572666c6f773c6e73773e000102020503010301"
        "044f050110030703010503110f050703070f03011107031913030109071f1b03010501030504"
        "210305060301050100e51b1d0d05131d110b130f0f0d0b116275696c74696e0066756e630061"
        "72697468006d6f64756c650072657475726e00636f6e7374616e740061646469003c73746469"
        "6e3e0066756e6374696f6e5f747970650073796d5f6e616d6500660076616c7565006f766572"
        "666c6f77466c61677300"
    ),
    6: bytes.fromhex(
        "4d4cef520d4d4c495232342e302e3067697400012d070307030307070303090b01030f030507"
        "130505171b032b170501150b130b0b13130f13131305035501050f17027d050f170103030d03"
        "0511170105071701052111011d1701071f1701091517010b0b2361726974682e6f766572666c"
        "6f773c6e73773e000102020503010301045b050150030107044b030105035009030704370307"
        "0f03030b0007420f0503010946110703010501030504130305060301050100871305110b130f"
        "0f0d0b116275696c74696e0066756e63006172697468006d6f64756c650072657475726e0063"
        "6f6e7374616e740061646469003c737464696e3e006600082309070101010f01050101070101"
        "030d032b"
    ),
}
I8 = numbers(0, 8 << 2)


def refusal(data, **options):
    with pytest.raises(ir.Error) as caught:
        ir.parse(data, "f.mlirbc", **{"allow_unregistered": True} | options)
    assert str(caught.value).startswith("f.mlirbc: error: byte ")
    return caught.value.message


@pytest.mark.parametrize("version", FILES)
def test_a_small_file(version):
    assert ir.to_text(ir.parse(FILES[version])) == TEXT


@pytest.mark.parametrize("version", FILES)
def test_a_file_that_is_cut_anywhere_is_refused(version):
    data = FILES[version]
    for size in range(4, len(data)):
        assert int(refusal(data[:size]).split()[1][:-1]) <= size


@pytest.mark.parametrize("version", FILES)
def test_any_damaged_byte_gives_an_error_or_valid_ir(version):
    data, refused = FILES[version], 0
    for at in range(4, len(data)):
        for byte in (0, 0xFF, data[at] ^ 2, data[at] ^ 0x10):
            try:
                module = ir.parse(data[:at] + bytes([byte]) + data[at + 1 :])
            except ir.Error as error:
                assert "byte " in error.render()
                refused += 1
            else:
                module.verify()
    assert refused > len(data)


def test_a_newer_version_is_named():
    message = refusal(b"ML\xefR" + number(7) + FILES[6][5:])
    assert message.startswith("byte 4: this is bytecode of version 7, and opgen reads")


def test_an_unknown_dialect_is_named_with_the_offset_of_its_op():
    data = assembled()
    message = refusal(data, allow_unregistered=False)
    assert message.startswith(f"byte {len(data) - 3}: unknown dialect 'toy'")


def test_the_top_op_is_wrapped_as_in_text():
    data = assembled()
    assert ir.parse(data, allow_unregistered=True).name == "builtin.module"
    alone = ir.parse(data, allow_unregistered=True, implicit_module=False)
    assert alone.name == "toy.op" and alone.block is None
    assert "exactly one op" in refusal(assembled([op()] * 2), implicit_module=False)


def nested(depth):
    inner = op()
    for _ in range(depth):
        inner = op(region=numbers(1, 0, 1 << 1) + inner)
    return assembled([inner])


def doubling(code, first):
    """Each entry lists the one before it twice."""
    return [numbers(code, 2, index, index) for index in range(first, first + 60)]


DAMAGED = {
    "the string section is given twice": assembled() + section(0, number(0)),
    "unknown section 9": assembled() + section(9, b""),
    "there is no attribute 9 among 2": assembled([op(attributes=9)]),
    "expected a dictionary": assembled([op(attributes=1)]),
    "there is no set of properties 0": assembled([op(properties=0)]),
    "no attribute with the code 99": holding(number(99)),
    "unknown dialect 'toy'; load it": holding([number(0)]),
    "expected the end of this entry": holding(numbers(7, 0)),
    "expected the end of the attribute": holding("1 2"),
    "expected StringAttr": holding(numbers(4, 0)),
    "'a' is given twice": holding(numbers(1, 2, 1, 1, 1, 1)),
    "items cannot fit": holding(numbers(0, 1 << 60)),
    "takes 2 bytes, not 3": holding(
        numbers(18, 1, 3) + b"abc", types=[I8, "tensor<2xi8>"]
    ),
    "a number has at most 2000": holding(
        numbers(8, 0, 200, *[2] * 200), types=["i16000"]
    ),
    "there is no dimension 1 among 1": holding(numbers(23, 1 << 2 | 1, 1)),
    "fewer values than it states": assembled([op(region=numbers(1, 1, 0))]),
    "there is no value 0 among 0": assembled([b"\x01\x04\x01" + numbers(1, 0)]),
    "there is no block 0 among 0": assembled([b"\x01\x08\x01" + numbers(1, 0)]),
}
TOO_DEEP = {
    "regions": nested(5_000),
    "a cycle": holding(numbers(0, 1, 2)),
    "a chain": holding(*[numbers(0, 1, index) for index in range(1, 500)]),
    "text": holding("[" * 500 + "]" * 500),
    "an affine sum": holding(numbers(23, 3, 0, 1, *[3] * 5_000)),
}
TOO_LONG = {
    "arrays": holding(*doubling(0, 1)),
    "tuples": holding(numbers(6, 60), types=[I8, *doubling(15, 0)]),
    "locations": holding(numbers(14, 1, 0), *doubling(12, 2)),
    "uses": holding(numbers(0, 9_000, *[1] * 9_000), uses=9_000),
    "dimensions": holding(numbers(23, 1 << 40)),
    "a splat of indices": holding(
        f"dense<0> : tensor<{1 << 40}xi64>",
        f"dense<1> : tensor<{1 << 40}xi8>",
        numbers(20, 0, 2, 3),
        types=["tensor<2xi8>"],
    ),
}


@pytest.mark.parametrize("message", DAMAGED)
def test_damage_is_named(message):
    assert message in refusal(DAMAGED[message])


@pytest.mark.parametrize("name", TOO_DEEP)
def test_nesting_is_limited(name):
    assert "nested more than 128 levels" in refusal(TOO_DEEP[name])


def test_nesting_below_the_limit_reads_and_prints():
    chain = holding(*[numbers(0, 1, index) for index in range(1, 120)])
    for data in (nested(120), chain):
        text = ir.to_text(ir.parse(data, allow_unregistered=True))
        assert ir.to_text(ir.parse(text, allow_unregistered=True)) == text


@pytest.mark.parametrize("name", TOO_LONG)
def test_expansion_is_limited(name):
    assert "expand to more than" in refusal(TOO_LONG[name])


def test_text_does_not_load_the_reader():
    code = "import sys, opgen.ir as ir; ir.parse(b''); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "opgen.ir.reading" in loaded and "opgen.ir.bytecode" not in loaded
