"""Hostile and unusual text gets a located error at once, and parsing has no side effects."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from opgen import ir
from opgen.ir.support import limits


def holding(value, before=""):
    return f"{before}module attributes {{my.x = {value}}} {{}}"


def nested(opener, closer, depth, core=""):
    return opener * depth + core + closer * depth


def aliases(count, body):
    return "#a0 = 1\n" + "".join(
        f"#a{i + 1} = {body.replace('#', f'#a{i}')}\n" for i in range(count)
    )


@pytest.mark.parametrize(
    "text, cause",
    [
        (nested("module {", "}", limits.NESTING + 1), "levels deep"),
        (holding(nested("[", "]", 5000)), "levels deep"),
        (holding(nested("tuple<", ">", 5000)), "levels deep"),
        (holding("loc(" + nested('"a"(', ")", 5000, '"b"') + ")"), "levels deep"),
        (
            holding(f"dense<{nested('[', ']', 5000, '1')}> : tensor<1xi8>"),
            "levels deep",
        ),
        (holding("#a500", aliases(500, "[#]")), "levels deep"),
        (holding("#a60", aliases(60, "[#, #]")), "aliases expand"),
        (holding("7" * (limits.NUMBER_LENGTH + 1)), "at most 2000 characters"),
        (holding(f"1 : i{limits.INTEGER_WIDTH + 1}"), "at most 16777215 bits"),
        (holding(f"tensor<{'9x' * 129}i8>"), "at most 128 sizes"),
        (holding("dense<1> : tensor<1xi5000>"), "at most 4096 bits"),
    ],
    ids=lambda value: value[:24],
)
def test_past_a_limit(text, cause):
    with pytest.raises(ir.Error, match=cause) as caught:
        ir.parse(text, "big.mlir")
    assert caught.value.location.file == "big.mlir"
    assert len(caught.value.render()) < 600


@pytest.mark.parametrize(
    "text",
    [
        nested("module {", "}", limits.NESTING),
        holding(nested("{a = ", "}", limits.NESTING - 2, "1")),
        holding(nested("tuple<", ">", limits.NESTING - 2, "i1")),
    ],
    ids=["regions", "dictionaries", "types"],
)
def test_at_the_limit(text):
    module = ir.parse(text)
    generic = ir.to_text(module.clone(), generic=True)
    assert ir.to_text(ir.parse(generic)) == ir.to_text(module)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_encodings_and_line_ends(encoding):
    text = '// 注釈\r\nmodule attributes {my.x = "é"} {\r\n}\r\n'
    assert ir.parse(text.encode(encoding)).attributes["my.x"].value == "é"


def test_an_error_shows_the_line_and_a_caret():
    with pytest.raises(ir.Error) as caught:
        ir.parse("\n%0 = arith.constant 300 : i8\n", "m.mlir")
    assert caught.value.render() == (
        "m.mlir:2:21: error: 300 does not fit in i8\n"
        "%0 = arith.constant 300 : i8\n"
        "                    ^"
    )


def test_an_op_without_a_file_location_is_found_in_the_text():
    with pytest.raises(ir.Error) as caught:
        ir.parse("\n\nfunc.return loc(unknown)", "m.mlir")
    assert (caught.value.location.file, caught.value.location.line) == ("m.mlir", 3)


def constants(count, salt=0):
    return "".join(
        f"%{i} = arith.constant {i % 50 + salt} : i32\n" for i in range(count)
    )


@pytest.mark.parametrize("is_enabled", [True, False])
def test_threads_agree_and_leave_the_collector_as_it_was(is_enabled):
    texts = [constants(8000, salt) + "%bad" * (salt == 3) for salt in range(6)]

    def read(text):
        try:
            return ir.to_text(ir.parse(text))
        except ir.Error as error:
            return str(error)

    expected = list(map(read, texts))
    (gc.enable if is_enabled else gc.disable)()
    try:
        before = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(read, texts)) == expected
        assert (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()) == before
    finally:
        gc.enable()


def test_frozen_objects_stay_frozen():
    gc.freeze()
    try:
        ir.parse(constants(8000))
        assert gc.get_freeze_count() > 0
    finally:
        gc.unfreeze()


def test_dropped_modules_are_freed_without_being_asked():
    text = constants(30_000)
    first = weakref.ref(ir.parse(text))
    for _ in range(12):
        ir.parse(text)
    assert first() is None


@pytest.mark.parametrize(
    "given, cause",
    [
        ("ML\udcefR\x0d", "bytecode; pass it as bytes"),
        (b"\x03\x02\x23\x07\0", "a SPIR-V binary"),
        (b"VGF1\0", "a VGF file"),
        (Path("m.mlir"), "a file's contents"),
    ],
)
def test_what_is_not_text_is_named(given, cause):
    with pytest.raises(ir.Error, match=cause):
        ir.parse(given)


def test_reading_leaves_the_collectors_generations_alone(monkeypatch):
    calls = []
    for name in ("freeze", "unfreeze", "collect"):
        monkeypatch.setattr(gc, name, lambda *_, name=name: calls.append(name))
    ir.parse(constants(8000))
    assert calls == []
