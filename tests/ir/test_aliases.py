"""Aliases and resources: their order, and those inside text that opgen keeps."""

import pickle
import random

import pytest
from mlir_opt import mlir_prints

from opgen import ir

MAP = "affine_map<(d0) -> (d0 + 1)>"
SET = "affine_set<(d0) : (d0 >= 0)>"
RESOURCE = "dense_resource<w> : tensor<1xi8>"
UNREGISTERED = "--allow-unregistered-dialect"


def parse(source):
    return ir.parse(source, "<stdin>", allow_unregistered=True)


def printed(source, **options):
    return ir.to_text(parse(source), **options)


def holding(attribute):
    return f'"my.op"() {{a = {attribute}}} : () -> ()\n'


def section(byte):
    return f'{{-# dialect_resources: {{builtin: {{w: "0x01000000{byte}"}}}} #-}}'


@pytest.mark.parametrize(
    "aliases, written, expected",
    [
        (f"#m = {MAP}", "#my.a<[#m]>", f"#my.a<[{MAP}]>"),
        ("!t = i8", "!my.t<2x!t>", "!my.t<2xi8>"),
        ("!t = i8\n#a = #my.a<!t>", "#my<b #a>", "#my<b #my.a<i8>>"),
        ('#l = loc("x")', "#my.a<#l, loc(#l)>", '#my.a<loc("x"), loc("x")>'),
        ('#l = loc("x")', "#my.a<loc(fused<#l>[#l])>", 'fused<loc("x")>["x"]'),
        ("#m = 1", '#my.a<"#m", #m.x, #m<1>, #mm>', '<"#m", #m.x, #m<1>, #mm>'),
    ],
)
@pytest.mark.parametrize("is_late", [False, True])
def test_an_alias_in_kept_text_is_written_out(aliases, written, expected, is_late):
    op = holding(written)
    text = printed(op + aliases if is_late else f"{aliases}\n{op}")
    assert expected in text
    assert printed(text) == text


def test_a_set_in_kept_text_stays_readable_for_mlir(tool):
    text = printed(f'#s = {SET}\n"my.op"() <{{p = #my.a<#s>}}> : () -> ()')
    assert text.startswith(f"#set = {SET}\n") and "#my.a<#set>" in text
    assert printed(text) == text
    assert mlir_prints(tool("iree-opt"), [text], UNREGISTERED) != [""]


def test_an_undefined_name_is_not_given_to_another_value():
    assert "[#my.a<#map>, #map1]" in printed(holding(f"[#my.a<#map>, {MAP}]"))


def test_an_alias_that_holds_itself_is_an_error():
    with pytest.raises(ir.Error, match="'#a' depends on itself"):
        parse("#a = #my.a<#a>")


def test_aliases_in_kept_text_cannot_grow_without_bound():
    lines = [f"#a{n + 1} = #my.a<#a{n}, #a{n}>" for n in range(60)]
    with pytest.raises(ir.Error, match="aliases expand to more than"):
        parse("\n".join(["#a0 = 1", *lines]))


@pytest.mark.parametrize(
    "attribute",
    [
        f"#my.a<{RESOURCE}>",
        "#my.a<#r>",
        "!my.t<#r>",
        "tensor<1xi8, [#r]>",
        "distinct[0]<#r>",
        'loc(fused<#r>["x"])',
    ],
)
def test_a_nested_resource_keeps_the_bytes_of_its_own_file(attribute):
    for byte in "2A", "2B":
        text = printed(f"#r = {RESOURCE}\n{holding(attribute)}{section(byte)}")
        assert f'w: "0x01000000{byte}"' in text


def test_a_resource_in_kept_text_survives_pickling():
    module = parse(holding(f"#my.a<{RESOURCE}>") + section("2A"))
    attributes = module.body.entry.first.attributes
    attributes["a"] = pickle.loads(pickle.dumps(attributes["a"]))
    assert "0x010000002A" in ir.to_text(module)


def test_text_that_looks_like_a_map_or_a_resource_stays_text():
    value = f'["{MAP}", "{RESOURCE}", @"{MAP}"]'
    assert printed(holding(value) + section("2A")) == (
        f"module {{\n  {holding(value)}}}\n"
    )


def test_printing_leaves_no_alias_in_a_types_text():
    type = ir.parse_type(f"memref<2xf32, {MAP}>")
    assert "memref<2xf32, #map>" in printed(holding(type))
    assert type.text == str(ir.TypeAttr(type)) == f"memref<2xf32, {MAP}>"


def test_a_module_without_aliases_is_printed_once(monkeypatch):
    calls, top = [], ir.Printer._top
    monkeypatch.setattr(ir.Printer, "_top", lambda *a: calls.append(a) or top(*a))
    printed(holding(f'[1, "{MAP}", tensor<1xi8>]'))
    assert len(calls) == 1


def test_a_generated_dialect_gets_aliases(opgen, write):
    write(
        "defs/kept/kept.yaml",
        """
        opgen: 1
        dialect: kept
        opaque: [attributes]
        types:
          Raw: {mnemonic: raw, parameters: {body: Verbatim}, format: "`` $body"}
          Box: {mnemonic: box, parameters: {held: Attribute}}
        """,
    )
    done = opgen("generate", "defs/kept", "-o", "out")
    assert done.returncode == 0, done.stderr
    value = "[!kept.raw<#m, #r>, !kept.box<#m>, #kept.other<#m>]"
    source = f"#m = {MAP}\n#r = {RESOURCE}\nmodule attributes {{my.a = {value}}} {{}}"
    done = opgen("opt", "--load", "out/kept", input=source + section("2A"))
    expected = f"[!kept.raw<{MAP}, {RESOURCE}>, !kept.box<#map>, #kept.other<{MAP}>]"
    assert expected in done.stdout and "0x010000002A" in done.stdout, done.stderr


def random_module(rng):
    def affine():
        return f"affine_map<(d0) -> (d0 + {rng.randint(1, 30)})>"

    def type():
        members = ", ".join(["i1"] * 16)
        memref = f"memref<2xf32, {affine()}>"
        return rng.choice(["i32", memref, memref, f"tuple<{members}, {memref}>"])

    def location():
        name = f'"n{rng.randint(1, 9)}"'
        metadata = f"affine_map<() -> ({rng.randint(1, 9)})>"
        return rng.choice([name, f'{name}("c")', f"fused<{metadata}>[{name}]"])

    def attribute():
        bound = f"affine_set<(d0) : (d0 >= {rng.randint(1, 9)})>"
        return rng.choice(
            [affine(), f"[{affine()}]", bound, type(), f"loc({location()})"]
        )

    def entries():
        return f"{{my.a = {attribute()}, my.b = {attribute()}}}"

    return f"""module {{
      func.func private @g({type()} {entries()}) -> ({type()} {entries()}) loc("g")
      func.func @f(%a: {type()} {{my.a = {affine()}}} loc({location()})) attributes {entries()} {{
        %0 = "my.outer"() ({{
        ^entry(%b: {type()} loc({location()})):
          %1 = builtin.unrealized_conversion_cast to {type()} {entries()} loc({location()})
        }}) {entries()} : () -> ({type()}) loc({location()})
        "my.op"() <{{p = {affine()}}}> : () -> () loc({location()})
        return {entries()} loc({location()})
      }} loc({location()})
    }} loc("top")"""


@pytest.mark.parametrize("generic", [False, True])
@pytest.mark.parametrize("debug_info", [False, True])
def test_aliases_are_numbered_as_by_mlir(tool, generic, debug_info):
    sources = [random_module(random.Random(seed)) for seed in range(30)]
    options = [UNREGISTERED]
    if generic:
        options.append("--mlir-print-op-generic")
    if debug_info:
        options.append("--mlir-print-debuginfo")
    answers = mlir_prints(tool("iree-opt"), sources, *options)
    for source, answer in zip(sources, answers, strict=True):
        assert printed(source, generic=generic, debug_info=debug_info).strip() == answer


def test_an_alias_in_an_unknown_ops_properties_is_defined_in_front():
    text = printed('"my.op"() <{p = loc("x")}> : () -> () loc("x")', debug_info=True)
    assert text.startswith('#loc1 = loc("x")\n') and "<{p = #loc1}>" in text
    assert printed(text, debug_info=True) == text


def test_a_repeated_line_has_the_column_of_its_name():
    lines = [f"%{n} =  \t arith.constant 1 : i8" for n in range(4)]
    ops = parse("\n".join(lines)).body.entry
    assert [op.location.column for op in ops] == [9] * 4
