"""Custom forms that would read back as other IR, and what is printed in their place."""

import json

import pytest
from quick import imported

from opgen import ir

OPTIONAL = {"parameters": {"n": "Optional[Int]"}, "format": "(`<` $n^ `>`)?"}
PAIR = {"n": "Int", "m": "Optional[Int]"}
TYPES = {
    "ptr": OPTIONAL,
    "row": {"parameters": PAIR, "format": "`<` $n `>` (`,` $m^)?"},
    "wrap": {"parameters": {"inner": "Type"}, "format": "$inner"},
    "slot": {
        "parameters": {"of": "Type", "n": "Int"},
        "format": "`<` $of `<` $n `>` `>`",
    },
    "fixed": {"format": "`<` `x` `>`"},
}
ATTRIBUTES = {
    "hint": OPTIONAL,
    "path": {"parameters": {"n": "Int"}, "format": "`to` $n"},
}
FLAG = {"flag": "Unit"}
ANY = {"what": "Optional[Any]"}
EQUAL = {"a": "Variadic[i32]", "b": "Variadic[i32]"}
LEFT_OUT = [
    ("memref[f32, 4]", "memref<4xf32>", "memref<4xf32, 3>"),
    ("memref[f32, 4]", "memref<4xf32>", "memref<4xf32, strided<[2]>>"),
    ("tensor[f32]", "tensor<f32>", 'tensor<f32, "e">'),
]
OPS = {
    "scope": {
        "default_dialect": "toy",
        "traits": ["no_terminator"],
        "regions": {"body": {}},
        "format": "$body attr-dict",
    },
    **{
        word: {"format": "attr-dict"}
        for word in "wait fast index loc attributes tosa".split()
    },
    "group": {"attributes": FLAG, "format": "(`wait` $flag^)? attr-dict"},
    "clause": {"attributes": FLAG, "format": "attr-dict oilist(`wait` $flag)"},
    "broken": {"attributes": FLAG, "format": "attr-dict `\\n` (`wait` $flag^)?"},
    "dotted": {"attributes": FLAG, "format": "attr-dict (`toy.wait` $flag^)?"},
    "placed": {"attributes": FLAG, "format": "attr-dict (`loc` $flag^)?"},
    "case": {"attributes": {"m": "Optional[Mode]"}, "format": "attr-dict ($m^)?"},
    "goal": {"attributes": {"g": "Optional[Path]"}, "format": "attr-dict ($g^)?"},
    "keyed": {"format": "attr-dict-with-keyword"},
    "typed": {"results": {"r": "Variadic[AnyType]"}, "format": "attr-dict type($r)"},
    "whole": {
        "results": {"r": "Variadic[AnyType]"},
        "format": "attr-dict type(results)",
    },
    "note": {"attributes": ANY, "format": "($what^)? attr-dict-with-keyword"},
    "notes": {
        "attributes": {"all": "List[Any]"},
        "format": "$all attr-dict-with-keyword",
    },
    "middle": {"attributes": ANY, "format": "($what^)? `sparse` attr-dict"},
    "mimic": {"attributes": ANY, "format": "($what^)? `sparse` `<` `>` attr-dict"},
    "assign": {
        "operands": {"x": "Optional[i32]"},
        "format": "attr-dict `\\n` ($x^ `=` `x`)?",
    },
    "touch": {
        "attributes": {"n": "I32"},
        "results": {"r": "AnyType"},
        "format": "type($r) prop-dict attr-dict",
    },
    "tight": {"results": {"r": "AnyType"}, "format": "type($r) `<` `>` attr-dict"},
    "angle": {"attributes": {"a": "Any"}, "format": "$a `<` `>` attr-dict"},
    **{
        f"short_{name}": {
            "results": {"r": name.title()},
            "format": "type($r) `,` `x` attr-dict",
        }
        for name in ("ptr", "row", "wrap", "fixed")
    },
    **{
        f"take{i}": {"operands": {"x": row[0]}, "format": "$x attr-dict"}
        for i, row in enumerate(LEFT_OUT)
    },
    **{
        f"give{i}": {"results": {"r": row[0]}, "format": "attr-dict"}
        for i, row in enumerate(LEFT_OUT)
    },
    "zip": {
        "traits": ["same_variadic_operand_size"],
        "operands": EQUAL,
        "format": "`(` $a `)` `(` $b `)` attr-dict",
    },
    "zip_types": {
        "traits": ["same_variadic_operand_size"],
        "operands": EQUAL,
        "format": "operands `(` type($a) `)` `(` type($b) `)` attr-dict",
    },
    "unzip": {
        "traits": ["same_variadic_result_size"],
        "results": EQUAL,
        "format": "`(` type($a) `)` `(` type($b) `)` attr-dict",
    },
}


@pytest.fixture(scope="module", autouse=True)
def toy(tmp_path_factory):
    def named(entries):
        return {key.title(): {"mnemonic": key, **e} for key, e in entries.items()}

    spec = {
        "opgen": 1,
        "dialect": "toy",
        "enums": {"Mode": {"cases": ["fast", "slow"]}},
        "types": named(TYPES),
        "attributes": named(ATTRIBUTES),
        "ops": {f"Op{i}": {"mnemonic": k, **e} for i, (k, e) in enumerate(OPS.items())},
    }
    files = {"toy/ops.yaml": json.dumps(spec, indent=1)}
    with imported(tmp_path_factory.mktemp("formats"), files) as package:
        yield package


def parse(*lines):
    text = "\n".join(["toy.scope {", *lines, "}"])
    return ir.parse(text, allow_unregistered=True)


def inner_ops(module):
    return list(module.regions[0].entry.first.regions[0].entry)


def printed(*lines):
    """Return the lines of the custom form, which must read back as the same IR."""
    module = parse(*lines)
    wanted = ir.to_text(module, generic=True)
    for debug_info in (True, False):
        text = ir.to_text(module, debug_info=debug_info)
        again = ir.parse(text, allow_unregistered=True)
        assert ir.to_text(again, generic=True) == wanted
    body = text.partition("toy.scope {\n")[2].splitlines()[:-2]
    return [line.strip() for line in body if line.strip()]


def generic(name, properties="", result=""):
    listed = f" <{{{properties}}}>" if properties else ""
    start = "%0 = " if result else ""
    return f'{start}"toy.{name}"(){listed} : () -> {result or "()"}'


NEIGHBOURS = [
    ("group", "wait"),
    ("clause", "wait"),
    ("case", "fast"),
    ("keyed", "attributes"),
    ("typed", "index"),
    ("whole", "index"),
    ("note", "index"),
]


@pytest.mark.parametrize(
    ("first", "second"), [*NEIGHBOURS, ("broken", "wait"), ("wait", "loc")]
)
def test_an_op_keeps_its_prefix_if_the_one_before_could_take_its_name(first, second):
    assert printed(generic(first), generic(second)) == [first, f"toy.{second}"]


@pytest.mark.parametrize(("first", "second"), [("group", "fast"), ("goal", "tosa")])
def test_other_ops_drop_their_prefix(first, second):
    assert printed(generic(first), generic(second)) == [first, second]


def test_an_op_whose_full_name_could_be_taken_is_generic():
    assert printed(generic("dotted"), generic("wait")) == ["dotted", "wait"]
    module = ir.parse(f"{generic('dotted')}\n{generic('wait')}")
    assert generic("wait") in ir.to_text(module)


@pytest.mark.parametrize(("first", "second"), NEIGHBOURS)
def test_a_line_that_starts_with_the_name_of_an_op_is_an_op(first, second):
    names = [op.name for op in inner_ops(parse(first, second))]
    assert names == [f"toy.{first}", f"toy.{second}"]


@pytest.mark.parametrize("text", ["group wait", "group\n  wait", "broken\nwait"])
def test_an_op_keeps_its_own_keyword(text):
    (op,) = inner_ops(parse(text))
    assert op.flag


def test_a_line_of_an_op_does_not_look_like_another_op():
    use = '"toy.assign"(%0) : (i32) -> ()'
    assert printed("%0 = typed i32", use)[1] == use


def test_a_keyword_does_not_take_the_location_of_its_op():
    assert printed(generic("placed")) == ["placed"]


@pytest.mark.parametrize(
    "line",
    [
        generic("note", 'what = loc("a.c":1:2)'),
        generic("notes", "all = [loc(unknown)]"),
    ],
)
def test_a_location_attribute_is_not_taken_for_the_location_of_its_op(line):
    assert printed(line)[0].endswith(" #loc")
    # An op by itself is printed without aliases.
    (op,) = (op for op in parse(line).walk() if op.name.startswith("toy.note"))
    assert str(op).startswith('"toy.note')


def test_an_attribute_that_a_keyword_follows():
    assert printed(generic("middle")) == ["middle sparse"]
    assert printed(generic("mimic")) == [generic("mimic")]
    (line,) = printed(generic("middle", "what = loc(unknown)"))
    assert line.startswith("middle ")


@pytest.mark.parametrize("index", range(len(LEFT_OUT)))
def test_only_the_plain_type_is_left_out(index):
    _, plain, other = LEFT_OUT[index]
    for type in (plain, other):
        lines = [
            generic(f"give{index}", result=type),
            f'"toy.take{index}"(%0) : ({type}) -> ()',
        ]
        short = [f"%0 = give{index}", f"take{index} %0"]
        assert printed(*lines) == (short if type == plain else lines)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        (generic("touch", "n = 1 : i32", "!toy.ptr"), "touch !toy.ptr <{n = 1 : i32}>"),
        (generic("tight", result="!toy.ptr"), "tight !toy.ptr <>"),
        (generic("tight", result="!other.bare"), "tight !other.bare <>"),
        (generic("tight", result="!toy.ptr<1>"), "tight !toy.ptr<1><>"),
        (generic("angle", "a = #toy.hint"), "angle #toy.hint <>"),
        (generic("angle", "a = affine_map<(d0) -> (d0)>"), "angle #map <>"),
        (generic("short_ptr", result="!toy.ptr<1>"), "short_ptr <1>, x"),
        (generic("short_row", result="!toy.row<1>"), "short_row !toy<row<1>>, x"),
        (generic("short_fixed", result="!toy.fixed<x>"), "short_fixed <x>, x"),
        (generic("short_wrap", result="!toy<wrap i1>"), "short_wrap i1, x"),
        (
            generic("short_wrap", result="!toy<wrap !toy.ptr>"),
            "short_wrap !toy<wrap !toy.ptr>, x",
        ),
    ],
)
def test_a_type_or_attribute_ends_where_its_text_does(line, wanted):
    assert [text.removeprefix("%0 = ") for text in printed(line)] == [wanted]


def test_a_bare_parameter_leaves_the_bracket_behind_it(toy):
    type = toy.Slot(toy.Ptr(), 2)
    assert type.text == "!toy.slot<!toy.ptr <2>>"
    assert ir.parse_type(type.text) is type


def test_no_space_comes_before_a_body():
    with pytest.raises(ir.Error, match="no space may follow '!toy.row'"):
        ir.parse_type("!toy.row <1>")


@pytest.mark.parametrize(
    "line",
    [
        "zip(%0, %0, %0) (%0)",
        "zip_types %0, %0, %0, %0(i32, i32, i32) (i32)",
        "%1:4 = unzip(i32, i32, i32) (i32)",
    ],
)
def test_unequal_groups_are_refused(line):
    with pytest.raises(ir.Error, match="equal in size; a has 3, b has 1") as caught:
        parse("%0 = typed i32", line)
    assert caught.value.location.line == 3


def test_equal_groups_are_read():
    assert printed("%0 = typed i32", "zip(%0) (%0)")[1] == "zip(%0) (%0)"


def test_a_dictionary_does_not_take_the_resources():
    text = """toy.wait {a = [dense_resource<blob> : tensor<1xi8>]}
        toy.wait
        {-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}"""
    assert len(list(ir.parse(text).regions[0].entry)) == 2
