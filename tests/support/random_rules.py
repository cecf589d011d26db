"""Draws an op with random patterns and well-sorted expressions, and arguments for it."""

import json
import re

from opgen import ir

# Each sort's expressions, with `{sort}` for a part. The first few have no parts.
GRAMMAR = {
    "int": """1; 0; 2; N; axis; maybe; {int} + {int}; {int} - {int}; {int} * {int}; -{int};
        {int} / {int}; {int} // {int}; {int} % {int}; {int} << 1; {int} | {int}; {int} & {int};
        abs({int}); len({ints}); len({types}); min({ints}); max({int}, {int}); sum({ints});
        product({ints}); {ints}[{int}]; rank({type}); width({type}); ceil_div({int}, {int});
        {int} if {bool} else {int}; next_power_of_two({int})""",
    "ints": """S; sizes; [2, N]; constant(a); shape(a); []; [{int}, *{ints}]; {ints} + {ints};
        shape({type}); {ints}[1:]; {ints}[::2]; range({int}); broadcast({ints}, {ints});
        permute({ints}, {ints}); replace({ints}, {int}, {int}); remove({ints}, {int});
        concat(shapes(rest), {int}); concat([{ints}, {ints}], {int});
        [{int} for # in {ints} if # > {int}]; [rank(#) for # in {types}];
        {ints} if {bool} else {ints}""",
    "bool": """true; flag; mode == 'up'; 'r' in bits; is_zero(a); T == f32; {int} < {int};
        {int} <= {int} <= {int}; {int} == {int}; {ints} != {ints}; {int} in {ints};
        {int} not in {ints}; not {bool}; {bool} and {bool}; {bool} or {bool}; {bool} == {bool};
        {type} == {type}; {type} in {types}; {type} in ({pattern}); {type} not in ({pattern});
        is_known({ints}); is_static({type}); is_power_of_two({int}); same_shape({type}, {type});
        all(# > {int} for # in {ints}); any(# == {type} for # in {types});
        {bool} if {bool} else {bool}""",
    "type": """T; i1; type(a); type(b); f32; index; element({type}); tensor[{type}, *{ints}];
        with_element({type}, {type}); vector[{type}, {int}]; tuple[{type}, *{types}];
        complex[{type}]; {types}[0]; member({type}, {ints}); Box[{type}, {int}];
        function[{types}, [{type}]]; {type} if flag else {type}""",
    "types": """types(rest); [T]; types(extra); [i1, T]; [f32]; [index]; {types} + {types};
        {types}[:1]; inputs({type}); [element(#) for # in {types}]; [{type}, *{types}]""",
    "pattern": """AnyFloat; Static; Real; i1 | f32; tensor; SignlessInteger; tensor[T, *S];
        tensor[{pattern}, ...]; shaped[_, N]; tensor[_, {int}, *_]; Box[{pattern}, _];
        AnyType & ({pattern}); tensor[f32, _] | ({pattern}); Where[{bool}]; tuple[_, *{types}];
        vector[T, 2 | 4]; Where[rank(self) > {int}]; function[[...], [{pattern}]]""",
}
_LEAVES = 6
TYPES = """f32; tensor<2xf32>; tensor<?xf32>; tensor<2x?xf32>; tensor<*xf32>; tensor<f32>;
    vector<2xf32>; !toy.Box<f32, 2>; tuple<i1>; (f32) -> f32"""


def _split(text):
    return [part.strip() for part in text.split(";")]


class RandomRules:
    def __init__(self, random):
        self._random, self._loops = random, 0
        result = random.choice(["{type}", "tensor[T, *{ints}]", "Variadic[*{types}]"])
        entry = {
            "attributes": {
                "axis": "I32",
                "maybe": "Optional[I32]",
                "sizes": "Optional[DenseArray[I32]]",
                "flag": "Unit",
                "mode": "Optional[Mode]",
                "bits": "Bits = r",
            },
            "operands": {
                "a": "tensor[T, *S]",
                "b": "tensor[_, N]",
                "extra": f"Optional[{self._draw('pattern', 2)}]",
                "rest": "Variadic[AnyType]",
            },
            "let": {"held": self._draw("bool", 2)},
            "where": [
                f"{self._draw('bool', 2)} or not held",
                "is_known([N, *S]) or T == T",
            ],
            "results": {"out": self._filled(result, 2)},
            "format": "`(` operands `)` attr-dict `:` type(operands)",
        }
        if random.random() < 0.5:
            entry[
                "format"
            ] = """$a $b `(` $extra `:` type($extra) `)` `(` $rest `:` type($rest) `)`
                attr-dict `:` type($a) `,` type($b)"""
        whole = {
            "opgen": 1,
            "dialect": "toy",
            "enums": {
                "Mode": {"cases": ["up", "down"]},
                "Bits": {"flags": True, "cases": ["r"]},
            },
            "sets": {"Real": ["f16", "f32"]},
            "types": {"Box": {"parameters": {"inner": "Type", "count": "Int"}}},
            "ops": {"drawn": entry},
        }
        self.spec = json.dumps(whole, indent=1)

    def _draw(self, sort, depth):
        shapes = _split(GRAMMAR[sort])
        shape = self._random.choice(shapes if depth else shapes[:_LEAVES])
        self._loops += 1
        text = self._filled(shape.replace("#", f"v{self._loops}"), depth - 1)
        return f"({text})" if "{" in shape and sort != "pattern" else text

    def _filled(self, shape, depth):
        return re.sub(r"\{(\w+)\}", lambda part: self._draw(part[1], depth), shape)

    def module(self, package):
        """Return a function that holds the op, with its result types inferred."""
        choice, types = self._random.choice, _split(TYPES)
        arguments = ", ".join(f"%v{i}: {type}" for i, type in enumerate(types))
        module = ir.parse(f"func.func @f({arguments}) {{ return }}")
        entry = module.regions[0].entry.first.regions[0].entry
        values = entry.arguments
        op = package.Drawn(
            choice(values[1:4]),
            choice(values[1:3]),
            choice([None, None, choice(values)]),
            self._random.choices(values, k=choice([0, 1, 2])),
            axis=choice([0, 1, -1]),
            maybe=choice([None, 2]),
            sizes=choice([None, (), (1, 0)]),
            flag=choice([True, False]),
            mode=choice([None, "up"]),
        )
        entry.insert(op, before=entry.first)
        return module
