"""Each mistake in a rule, a fragment or a table, with its message. `^` marks its place."""

import pytest

from opgen import spec

HEAD = """\
opgen: 1
dialect: toy
enums:
  Mode: {cases: [up, down]}
  Hints: {cases: {none: 0, hot: 1}, flags: true}
sets: {Word: [i32], Halves: [i16, f16]}
ops:
  neg: {operands: {x: T}, results: {y: T}}
  add: {operands: {lhs: T, rhs: T}, results: {sum: T}}
  split: {operands: {x: T}, results: {left: T, right: T}}
  cast: {operands: {x: AnyType}, results: {y: AnyType}}
  join: {operands: {parts: "Variadic[i32]"}, results: {y: i32}}
  round: {attributes: {mode: Mode, hints: Hints = none}, operands: {x: T}, results: {y: T}}
  scope: {regions: {body: {}}, results: {y: i32}}
"""


def rule(match, replace, *more):
    keys = [f"match: {match}", f"replace: {replace}", *more]
    return "rewrites:\n s:\n  rules:\n   r:\n" + "".join(f"    {k}\n" for k in keys)


def table(*rows, keys="{n: int}", more=""):
    listed = "".join(f"   - {row}\n" for row in rows)
    head = f"tables:\n t:\n  keys: {keys}\n  columns: {{v: int}}\n"
    return head + "  rows:\n" * bool(rows) + listed + more


TABLE = table("{mode: up, v: 1}", keys="{mode: [up, down]}")
TYPED = "{e: type, n: int}"

CASES = [
    (rule("^nge(x)", "x"), "unknown op 'nge'; did you mean 'neg'?"),
    (rule("^arith.mull(x, x)", "x"), "unknown op 'arith.mull'; did you mean 'arith.muli'?"),
    (rule("^other.thing(x)", "x"), "unknown op 'other.thing'; generate the dialect 'other' in the same run"),
    (rule("neg(x)", "^negg(x)"), "unknown op or function 'negg'; did you mean 'neg'?"),
    (rule("neg(^$x)", "x"), "cannot read this: invalid syntax; write a name as 'x', not '$x'"),
    (rule("neg(x)", "^self.neg(x)"), "unknown op or function 'self.neg'; write it without 'self.', as neg(...)"),
    (rule("neg(x)", "'scope(body=lambda y=i32: scf.^yield(y))'"),
     "cannot read this: invalid syntax; 'yield' is a Python keyword, so expressions call it 'yield_'"),
    (rule("neg(x)", "x", "where: n > 0") + "passes: {p: {options: {n: {type: int, default: 1}}, rewrites: [^ss]}}",
     "unknown rule set 'ss'; did you mean 's'?"),
    (rule("^x", "x"), "write an op here, as name(operands)"),
    (rule("^add(x)", "x"), "toy.add takes 2 operands (lhs, rhs), not 1"),
    (rule("neg(x)", "^neg(x, x)"), "toy.neg takes 1 operand (x), not 2"),
    (rule("neg(x)", "^join(x, x)"), "toy.join takes 1 operand (parts), not 2; write a variadic operand as a list"),
    (rule("join(^neg(x))", "x"), "this operand is a list; write a name, or patterns in [...]"),
    (rule("neg(^1)", "x"), "an operand is a name, name[type], an op with its operands, or _"),
    (rule("neg(value)", "^valeu"), "'valeu' is never bound; did you mean 'value'?"),
    (rule("add(x, ^y)", "x"), "'y' is bound but never used; remove it, or write _ in a pattern"),
    (rule("neg(x[^Wodr])", "x"), "'Wodr' is bound but never used; did you mean 'Word'?"),
    (rule("neg(x)", "x", "let: {^y: neg(x)}"), "'y' is bound but never used; remove it, or write _ in a pattern"),
    (rule("neg(x)", "x", "let: {^x: neg(x)}"), "'x' is already bound on line 19; rename one"),
    (rule("neg(x)", "neg(y)", "let: {y: ^z}"), "'z' is never bound; bind it in a type pattern or under 'let'"),
    (rule("neg[T](^T)", "x"), "'T' is already bound on line 19; rename one"),
    (rule("split(x)", "x").replace("replace", "^replace"), "toy.split has 2 results, but this gives 1 value"),
    (rule("neg(x)", "split(x)").replace("replace", "^replace"), "toy.neg has 1 result, but this gives 2 values"),
    (rule("neg(x)", "f(x)").replace("replace", "^replace") + "fragments: {f: {arguments: {x: value}, let: {both: split(x)}, result: both}}",
     "toy.neg has 1 result, but this gives 2 values"),
    (rule("neg(^split(x))", "x"), "toy.split has 2 results; pick one, as in (...).left"),
    (rule("neg(^split(x).lift)", "x"), "toy.split has no result 'lift'; did you mean 'left'?"),
    (rule("^neg[i32, i32](x)", "x"), "toy.neg has 1 result (y), not 2"),
    (rule("neg(_)", "^3"), "this is of sort int, but only a value can replace a result"),
    (rule("neg(_)", "neg(^3)"), "'3' is of sort int, but value is needed here"),
    (rule("neg(x)", "x", "where: ^width(x)"), "'width(x)' is of sort int, but bool is needed here"),
    (rule("neg(x)", "^cast(x)"), "the type of 'y' cannot be inferred; write cast[type](...)"),
    (rule("neg(x)", "cast[^Halves](x)"), "'Halves' is not one type; test for it with 'in'"),
    (rule("neg(x)", "^round(x)"), "toy.round needs the attribute 'mode'; add mode=..."),
    (rule("round(x, ^way='up')", "x"), "toy.round has no attribute 'way'; it has mode, hints"),
    (rule("round(x, mode=^'upp')", "x"), "'upp' is not a case of mode; did you mean 'up'?"),
    (rule("neg(x)", "round(x, mode=^'dwn')"), "'dwn' is not a case of mode; did you mean 'down'?"),
    (rule("neg(x)", "round(x, mode=^x)"), "'x' is of sort value, but str is needed here"),
    (rule("round(x, hints=^'hot')", "x"), "bind flags to a name, and test them with 'in' under 'where'"),
    (rule("neg(_)", "'scope(body=^lambda x: neg(x))'"), "the op does not say what 'body' takes; give each argument's type, as in lambda x=f32: ..."),
    (rule("neg(x)", "'scope(body=lambda ^x=f32: neg(x))'"), "'x' is taken; choose another name"),
    (rule("neg(_)", "'scope(body=lambda: ^3)'"), "build the region's ops here"),
    (rule("neg(x)", "neg(^converted(3))"), "only types and values are converted"),
    (rule("neg(x)", "x", "^benfit: 1"), "unknown key 'benfit'; did you mean 'benefit'?"),
    ("fragments: {^f: {arguments: {x: value}, result: f(x)}}", "'f' depends on itself: f -> f; break the cycle"),
    ("fragments: {^rank: {result: i32}}", "'rank' is a function too; rename this"),
    ("fragments: {f: {arguments: {^x: value}, result: i32}}", "'x' is bound but never used; remove it, or write _ in a pattern"),
    (rule("neg(x)", "^f(x, x)") + "fragments: {f: {arguments: {x: value}, result: x}}", "f takes (x), not 2 arguments"),
    (rule("neg(x)", "x", "where: ^t('up').w > 0") + TABLE, "t has no column 'w'; it has v"),
    (rule("neg(x)", "x", "where: t(^'upp').v > 0") + TABLE, "'upp' is not a case of mode; did you mean 'up'?"),
    (table("{n: 1, v: 1}", "^{n: 1, v: 2}"), "this row has the same keys as line 20; remove one"),
    (table("{n: 1..8, v: 1}", "^{n: 4, v: 2}"), "this row is never reached, because of line 20; move it up or remove it"),
    (table("{n: ..4, v: 1}", "{n: 5..9, v: 1}", "^{n: 3..7, v: 2}"), "this row is never reached, because of lines 20, 21; move it up or remove it"),
    (table("{where: n > 1, v: 1}", "^{where: n > 1, v: 2}"), "this row has the same keys as line 20; remove one"),
    (table("{e: Halves, v: 1}", "^{e: f16, n: 2, v: 2}", keys=TYPED), "this row is never reached, because of line 20; move it up or remove it"),
    (table("{e: AnyFloat, v: 1}", "{e: SignlessInteger, v: 1}", "^{e: Halves, v: 2}", keys=TYPED),
     "this row is never reached, because of lines 20, 21; move it up or remove it"),
    (table("{b: true, v: 1}", "{b: false, v: 2}", keys="{b: bool}", more="  ^default: {v: 3}"), "the rows leave nothing for the default; remove it"),
    (table("^{n: 1}"), "this row has no 'v'; give every column"),
    (table("{^nn: 1, v: 1}"), "'nn' is not a key or column; did you mean 'n'?"),
    (table("{n: ^few, v: 1}"), "'few' is not a number, or a range such as 1..32"),
    (table("{n: ^9..1, v: 1}"), "the range 9..1 is empty; put the lower end first"),
    (table("{n: 1, v: ^i32}"), "'i32' is of sort type, but int is needed here"),
    (table("{n: 1, v: ^[1]}"), "'v' needs one int here"),
    (table("{m: ^upp, v: 1}", keys="{m: [up, down]}"), "'upp' is not a case of m; did you mean 'up'?"),
    (table("{v: 1}", keys="{n: ^float}"), "'float' is not one of int, bool, str, type, or a list of cases"),
    (table("{v: 1}", keys="{v: int}").replace("columns: {v", "columns: {^v"), "'v' is a key too; rename one"),
    (table().replace(" t:", " ^t:"), "a table needs 'rows' or a 'default'"),
]  # fmt: skip


def problems(write, text):
    directory = write("toy/ops.yaml", HEAD + text).parent
    with pytest.raises(spec.SpecErrors) as caught:
        spec.load([directory])
    return [
        (p.location.line, p.location.column, p.message) for p in caught.value.problems
    ]


@pytest.mark.parametrize(("text", "message"), CASES, ids=[m[:40] for _, m in CASES])
def test_mistake(write, text, message):
    lines = (HEAD + text).partition("^")[0].split("\n")
    wanted = len(lines), len(lines[-1]) + 1, message
    assert problems(write, text.replace("^", "")) == [wanted]


def test_all_mistakes_come_in_one_run(write):
    second = "   q: {match: add(x), replace: x}\n"
    text = rule("neg(x)", "y", "where: z") + second + table("{v: a}", "{v: b}")
    assert [line for line, _, _ in problems(write, text)] == [20, 21, 22, 28, 29]
