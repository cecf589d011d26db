"""Floats and dense data keep every bit."""

import copy
import pickle
import struct

import pytest

from opgen import ir

SMALL_FLOATS = ["f8E4M3FN", "f8E5M2", "f8E4M3FNUZ", "f8E8M0FNU", "f6E2M3FN", "f4E2M1FN"]


@pytest.fixture
def np(needs_module):
    return needs_module("numpy")


@pytest.mark.parametrize("name", [*SMALL_FLOATS, "f16", "bf16"])
def test_bit_patterns_survive_text(name):
    type = ir.FloatType(name)
    for bits in range(0, 1 << type.width, 1 if type.width <= 8 else 7):
        text = str(ir.FloatAttr.from_bits(bits, type))
        assert ir.parse_attribute(text).bits == bits, text


@pytest.mark.parametrize("value", [0.1, -0.0, 65504.0, 6e-8, 2049.0, 2051.0, 1 / 3])
def test_rounding_agrees_with_struct(value):
    for type, code, bits in ((ir.f16, "<e", "<H"), (ir.f32, "<f", "<I")):
        assert (
            ir.FloatAttr(value, type).bits
            == struct.unpack(bits, struct.pack(code, value))[0]
        )


def test_zeros_of_both_signs_are_no_splat():
    dense = ir.DenseElementsAttr([0.0, -0.0], ir.TensorType([2], ir.f32))
    assert str(dense) == "dense<[0.000000e+00, -0.000000e+00]> : tensor<2xf32>"


def test_a_splat_holds_one_element():
    dense = ir.DenseElementsAttr([[7, 7], [7, 7]], ir.TensorType([2, 2], ir.i16))
    assert (dense.is_splat, dense.data, dense.values) == (True, b"\7\0", (7, 7, 7, 7))


@pytest.mark.parametrize("dtype", "? i1 u1 i2 i4 u4 i8 f2 f4 f8 c8 >i4".split())
def test_numpy_round_trip(np, dtype):
    array = np.arange(6).reshape(2, 3).astype(dtype).T
    back = ir.parse_attribute(str(ir.DenseElementsAttr.from_numpy(array))).to_numpy()
    assert back.dtype == array.dtype.newbyteorder("=") and (back == array).all()


@pytest.mark.parametrize("name", ["bf16", "f8E4M3FN", "f8E5M2"])
def test_floats_that_numpy_lacks_widen_and_come_back(np, name):
    element = ir.FloatType(name)
    patterns = np.arange(1 << element.width, dtype=f"<u{element.width // 8}")
    dense = ir.DenseElementsAttr.from_bytes(
        patterns.tobytes(), ir.TensorType([len(patterns)], element)
    )
    wide = dense.to_numpy()
    assert wide.dtype == np.float32
    assert ir.DenseElementsAttr(wide, dense.type) == dense


def test_values_that_would_change_are_refused(np):
    type = ir.TensorType([2], ir.i8)
    for values, cause in [
        (np.array([1, 300]), "300 does not fit in i8"),
        (np.array([1.5, 2.0]), "float64 does not fit"),
        (np.zeros(3, np.int8), r"shape \[3\] does not fit"),
        ([1, 2, 3], "has 2 values, not 3"),
        (["a", "b"], "expected an integer"),
    ]:
        with pytest.raises(ir.Error, match=cause):
            ir.DenseElementsAttr(values, type)


def test_types_stay_interned_through_copies():
    type = ir.parse_type("!spirv.struct<(!spirv.arm.tensor<2xi8>)>")
    assert copy.deepcopy(type) is type is pickle.loads(pickle.dumps(type))
    with pytest.raises(AttributeError):
        type.members = ()
