"""Draws small specs at random, each with generic text for its op.

Most are valid. The rest have the mistakes that chance makes, such as an ambiguous format.
"""

import json

NAMES = (
    """a b x y class lambda type self ir ods name None in p cls operands results index
tensor location range len hooks each group region attributes names text first _x T I l
properties result_type function clause true str list map Mode toy""".split()
)
WORDS = "to of class f32 loc true unit x attributes fast".split()
MARKS = [
    ",",
    ":",
    "=",
    "->",
    "(",
    ")",
    "[",
    "]",
    "<",
    ">",
    "{",
    "}",
    "*",
    "-",
    "|",
    "?",
]
ENUMS = {
    "Mode": {"mnemonic": "mode", "cases": ["fast", "None", "a b"]},
    "Side": {"mnemonic": "side", "style": "bare", "cases": ["to", "of"]},
    "Rank": {"cases": ["x", "true"]},
    "Bits": {
        "mnemonic": "bits",
        "flags": True,
        "style": "keyword",
        "cases": ["r", "w"],
    },
}
# Each kind, with a default and some attributes of it.
KINDS = {
    "I32": ("1", ["1 : i32", "-2 : i32"]),
    "F32": ("0.5", ["0.5 : f32", "0x7FC00001 : f32"]),
    "Bool": ("false", ["true", "false"]),
    "I1": (None, ["true", "false"]),
    "Number": ("1", ["true", "1 : i64", "1.5 : f64"]),
    "Unit": (None, ["unit"]),
    "Str": ("'\"'", ['"a"', '""', '"a" : i8']),
    "SymbolName": ("f", ['"f"', '"a b"']),
    "SymbolRef": ('"@a"', ["@a", "@a::@b"]),
    "Type": ("i1", ["i32", "() -> ()", "!toy.box<1>"]),
    "Any": ("unit", ['"s"', "1 : i8", "{}", "loc(unknown)", "i1", "@a", "#toy.tag<1>"]),
    "Typed": (None, ['"s"', "true", "1.5 : f16"]),
    "Dictionary": (None, ["{}", "{a}"]),
    "Array[Str]": ("[]", ["[]", '["a", "b"]']),
    "List[I32]": ("[1]", ["[]", "[1 : i32]", "[1 : i32, 2 : i32]"]),
    "List[Tag]": ("[]", ["[]", "[#toy.tag<1>, #toy.tag<2>]"]),
    "DenseArray[I8]": ("[1]", ["array<i8>", "array<i8: 1, 2>"]),
    "Tag": ('"#toy.tag<1>"', ["#toy.tag<1>", "#toy.tag<2>"]),
    "Mode": ("None", ["#toy.mode<fast>", '#toy.mode<"a b">']),
    "Side": ("of", ["#toy<side to>", "#toy<side of>"]),
    "Rank": ("true", ["0 : i32", "1 : i32"]),
    "Bits": ("[]", ['#toy.bits<"">', "#toy.bits<r, w>"]),
}
TYPES = ["i32", "f32", "tensor<4xf32>", "tensor<?xf32>", "!toy.box<1>", "() -> ()"]
PATTERNS = {
    "AnyType": TYPES,
    "i32": TYPES[:1],
    "U": TYPES[1:2] * 5 + TYPES[:1],
    "tensor[f32, N]": TYPES[2:4],
    "Box": TYPES[4:5],
    "i32 | f32": TYPES[:2],
}
_DERIVABLE = ("i32", "U", "tensor[f32, N]")
PARAMETERS = {
    "Int": ("1", [1, -5]),
    "Float": ("0.5", [0.5, 1e100, float("nan")]),
    "Bool": ("true", [True, False]),
    "Str": ("a", ["a", '>"']),
    "Keyword": ("to", ["to", "x"]),
    "Mode": ("fast", ["fast", "a b"]),
    "Bits": ("r", [[], ["r"], ["r", "w"]]),
    "List[Int]": ("[]", [[], [1, 2]]),
}


def _document(**sections):
    types = {"Box": {"mnemonic": "box", "parameters": {"n": "Int"}}}
    tags = {"Tag": {"mnemonic": "tag", "parameters": {"n": "Int"}}}
    whole = {
        "opgen": 1,
        "dialect": "toy",
        "enums": ENUMS,
        "attributes": tags,
        **sections,
    }
    whole["types"] = types | sections.get("types", {})
    return json.dumps(whole, indent=1)


def _literal(random):
    return f"`{random.choice(random.choice([WORDS, MARKS, MARKS, ['', ' ']]))}`"


def _format(random, pieces):
    """`pieces` pairs the text for a member with whether that may be absent."""
    random.shuffle(pieces)
    parts = []
    while pieces:
        (head, *tail), is_loose = pieces.pop()
        rest = " ".join(tail)
        if is_loose and pieces and pieces[-1][1] and random.random() < 0.4:
            other = " ".join(pieces.pop()[0])
            a, b = _literal(random), _literal(random)
            shapes = [
                f"({a} {head}^ {rest} {b} {other})?",
                f"({a} {head}^ {rest}) : ({b} {other})?",
                f"({a} {other}) : ({b} {head}^ {rest})?",
                f"oilist({a} {head} {rest} | {b} {other})",
            ]
            parts.append(random.choice(shapes))
        elif is_loose and random.random() < 0.6:
            parts.append(f"({_literal(random) * random.randrange(2)} {head}^ {rest})?")
        else:
            parts.append(f"{head} {rest}")
        parts += [_literal(random) for _ in range(random.choice([0, 1, 1, 2]))]
    return " ".join(parts)


def _declared(random, kind, default):
    shapes = [kind, kind, f"Optional[{kind}]"]
    if default is not None:
        shapes += [f"{kind} = {default}", f"Optional[{kind}] = {default}"]
    return random.choice(shapes)


class RandomOp:
    def __init__(self, random):
        self._random, names = random, random.sample(NAMES, 12)
        self._attributes, self._values, pieces = {}, {"operands": {}, "results": {}}, []
        entry = {"attributes": {}, "operands": {}, "results": {}, "regions": {}}
        for _ in range(random.randrange(4)):
            name, kind = names.pop(), random.choice(list(KINDS))
            text = entry["attributes"][name] = _declared(random, kind, KINDS[kind][0])
            is_loose = text != kind or kind == "Unit"
            self._attributes[name] = KINDS[kind][1] + [None] * is_loose
            shown = random.choice([f"${name}"] * 4 + [f"qualified(${name})", None])
            pieces += [([shown], is_loose)] * bool(shown)
        for section, values in self._values.items():
            is_whole = random.random() < 0.2
            for _ in range(random.randrange(3)):
                name, pattern = names.pop(), random.choice(list(PATTERNS))
                arity = random.choice(["", "", "Optional", "Variadic"])
                entry[section][name] = f"{arity}[{pattern}]" if arity else pattern
                values[name] = arity, PATTERNS[pattern]
                words = [f"${name}"] * (section == "operands")
                if not is_whole and random.random() < (
                    0.6 if pattern in _DERIVABLE else 0.98
                ):
                    words += ["`:`"] * bool(words) + [f"type(${name})"]
                pieces += [(words, bool(arity))] * bool(words)
            pieces += [([f"type({section})"], False)] * is_whole
        if random.random() < 0.3:
            name = names.pop()
            blocks = random.choice(["any", "one", "at_most_one"])
            entry["regions"][name] = random.choice([{}, {"terminator": "end"}]) | {
                "blocks": blocks
            }
            pieces.append(([f"${name}"], True))
        dictionary = [
            "attr-dict",
            "attr-dict-with-keyword",
            "no-attr-dict",
            "prop-dict attr-dict",
        ]
        pieces.append(([random.choice(dictionary)], False))
        entry["format"] = _format(random, pieces)
        used = [*entry["operands"].values(), *entry["results"].values()]
        for pattern, variable in (("U", "U"), ("tensor[f32, N]", "N")):
            if [text for text in used if pattern in text] == [pattern]:
                entry.setdefault("where", []).append(f"is_known({variable})")
        self._key, self._has_region = random.choice(NAMES), bool(entry["regions"])
        self.spec = _document(ops={self._key: entry, "end": {"traits": ["terminator"]}})

    def text(self):
        """Return a function that holds the op, and then something that it must not take."""
        random = self._random
        drawn = {n: random.choice(texts) for n, texts in self._attributes.items()}
        types = {}
        for section, values in self._values.items():
            groups = [
                random.choices(
                    texts,
                    k=random.randrange({"Optional": 2}.get(arity, 3)) if arity else 1,
                )
                for arity, texts in values.values()
            ]
            types[section] = [type for group in groups for type in group]
            if sum(bool(arity) for arity, _ in values.values()) > 1:
                sizes = ", ".join(str(len(group)) for group in groups)
                drawn[f"{section[:-1]}SegmentSizes"] = f"array<i32: {sizes}>"
        drawn["note"] = random.choice([None, None, "1"])
        entries = ", ".join(f"{n} = {text}" for n, text in drawn.items() if text)
        operands = ", ".join(f"%v{TYPES.index(type)}" for type in types["operands"])
        end = '"toy.end"() : () -> ()'
        region = random.choice(["({})", f"({{{end}}})", f"({{^a(%a: i1): {end}}})"])
        after = random.choice(["", "%c = arith.constant 1 : i8", f"{end}\n^next:"])
        arguments = ", ".join(f"%v{i}: {type}" for i, type in enumerate(TYPES))
        return f"""func.func @f({arguments}) {{
            "toy.{self._key}"({operands}) {region * self._has_region} {{{entries}}}
                : ({", ".join(types["operands"])}) -> ({", ".join(types["results"])})
            {after}
            return
        }}"""


class RandomType:
    def __init__(self, random):
        self._random, self._choices, entry, pieces = random, [], {"parameters": {}}, []
        for name in random.sample(NAMES, random.randrange(1, 4)):
            kind = random.choice(list(PARAMETERS))
            default, values = PARAMETERS[kind]
            text = entry["parameters"][name] = _declared(random, kind, default)
            may_be_none = text == f"Optional[{kind}]" and "List" not in kind
            self._choices.append(values + [None] * may_be_none)
            pieces.append(([f"${name}"], text != kind))
        inner = random.choice(
            [None, "params", "struct(params)", *[_format(random, pieces)] * 3]
        )
        if inner is not None:
            entry["format"] = random.choice([f"`<` {inner} `>`"] * 3 + [inner])
        self.spec = _document(types={"Drawn": entry})

    def arguments(self):
        return [self._random.choice(values) for values in self._choices]
