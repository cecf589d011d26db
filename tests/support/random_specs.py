"""Draws small specs at random, each with generic text for a few of its ops in a row.

Most are valid. The rest have the mistakes that chance makes, such as an ambiguous format.
"""

import json
import re

from opgen import ir

NAMES = (
    """a b x y class lambda type self ir ods name None in p cls operands results index
tensor location range len hooks each group region attributes names text first _x T I l
properties result_type function clause true str list map Mode toy""".split()
)
_KEYS = [name for name in NAMES if name != "Mode"]
WORDS = "to of class f32 loc true unit x attributes fast sparse".split()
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
_UNUSUAL = [
    *["loc(unknown)", 'loc("a.c":1:2)'] * 2,
    "#toy.hint",
    "#other.bare",
    "affine_map<(d0) -> (d0)>",
]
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
    "Type": ("i1", ["i32", "() -> ()", "!toy.box<1>", "!toy.ptr"]),
    "Any": ("unit", ['"s"', "1 : i8", "{}", "i1", "@a", "#toy.tag<1>", *_UNUSUAL]),
    "List[Any]": ("[]", ["[]", "[unit, i1]", "[loc(unknown)]", "[#toy.hint]"]),
    "Hint": ('"#toy.hint<1>"', ["#toy.hint", "#toy.hint<1>"]),
    "Span": (None, ["#toy<span 1>", "#toy<span 1 to 2>"]),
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
# Kinds that are drawn more often, since they have many forms or only a keyword.
_FAVOURITES = ["Any"] * 6 + ["Unit"] * 4
_BARE = ["!toy.ptr", "() -> !toy.ptr", "!other.bare"]
_TENSORS = ["tensor<4xf32>", 'tensor<4xf32, "sparse">']
# Each pattern, with some types that it may match.
PATTERNS = {
    "AnyType": ["i32", "tensor<?xf32>", "!toy.box<1>", "() -> ()", *_BARE],
    "i32": ["i32"],
    "U": ["f32"] * 5 + ["i32"],
    "tensor[f32, N]": [*_TENSORS, "tensor<?xf32>"],
    "tensor[f32, 4]": _TENSORS,
    "memref[f32, 4]": [
        "memref<4xf32>",
        "memref<4xf32, 3>",
        "memref<4xf32, strided<[2]>>",
    ],
    "vector[f32, 4]": ["vector<4xf32>", "vector<4xf32>", "vector<[4]xf32>"],
    "vector[f32, N]": ["vector<4xf32>", "vector<[4]xf32>"],
    "tuple[tensor[f32, 4]]": [f"tuple<{type}>" for type in _TENSORS],
    "Box": ["!toy.box<1>"],
    "Ptr": ["!toy.ptr", "!toy.ptr<1>"],
    "Row": ["!toy<row<1>>", "!toy<row<1>, 2>"],
    "Wrap": ["!toy<wrap i1>", "!toy<wrap !toy.box<1>>"],
    "i32 | f32": ["i32", "f32"],
}
TYPES = sorted({type for types in PATTERNS.values() for type in types})
_DERIVABLE = [text for text in PATTERNS if "[" in text or text in ("i32", "U")]
PARAMETERS = {
    "Int": ("1", [1, -5]),
    "Float": ("0.5", [0.5, 1e100, float("nan")]),
    "Bool": ("true", [True, False]),
    "Str": ("a", ["a", '>"']),
    "Keyword": ("to", ["to", "x"]),
    "Mode": ("fast", ["fast", "a b"]),
    "Bits": ("r", [[], ["r"], ["r", "w"]]),
    "List[Int]": ("[]", [[], [1, 2]]),
    "Type": ("i1", ["i32", "!toy.box<1>", "!toy.ptr", "() -> !toy.ptr"]),
    "Attribute": ("unit", ["unit", "1 : i8", "#toy.hint", "loc(unknown)"]),
    "Hint": ('"#toy.hint<1>"', ["#toy.hint", "#toy.hint<1>"]),
    "Span": (None, ["#toy<span 1>", "#toy<span 1 to 2>"]),
}


_OPTIONAL = {"parameters": {"n": "Optional[Int]"}, "format": "(`<` $n^ `>`)?"}
_PAIR = {"n": "Int", "m": "Optional[Int]"}
_DEFINITIONS = {
    "types": {
        "Box": {"parameters": {"n": "Int"}},
        "Ptr": _OPTIONAL,
        "Row": {"parameters": _PAIR, "format": "`<` $n `>` (`,` $m^)?"},
        "Wrap": {"parameters": {"inner": "Type"}, "format": "$inner"},
    },
    "attributes": {
        "Tag": {"parameters": {"n": "Int"}},
        "Hint": _OPTIONAL,
        "Span": {"parameters": _PAIR, "format": "$n (`to` $m^)?"},
    },
}


def _document(**sections):
    whole = {"opgen": 1, "dialect": "toy", "enums": ENUMS, **sections}
    for section, entries in _DEFINITIONS.items():
        named = {key: {"mnemonic": key.lower(), **e} for key, e in entries.items()}
        whole[section] = named | sections.get(section, {})
    return json.dumps(whole, indent=1)


def _literal(random):
    choices = random.choice([WORDS, WORDS, MARKS, MARKS, ["", " ", "\\n", "<", "<"]])
    return f"`{random.choice(choices)}`"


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
            start = random.choice(["", _literal(random), f"`{random.choice(WORDS)}`"])
            parts.append(f"({start} {head}^ {rest})?")
        else:
            parts.append(f"{head} {rest}")
        # Most formats end in a member, which leaves their end open.
        count = random.choice([0, 1, 1, 2] if pieces else [0, 0, 0, 1])
        parts += [_literal(random) for _ in range(count)]
    return " ".join(parts)


def _declared(random, kind, default):
    shapes = [kind, f"Optional[{kind}]"] * 2
    if default is not None:
        shapes += [f"{kind} = {default}", f"Optional[{kind}] = {default}"]
    return random.choice(shapes)


class RandomOp:
    _KINDS = [*KINDS, *_FAVOURITES]
    _PATTERNS = list(PATTERNS)
    # The most members of each sort. Few make a format that is seldom ambiguous.
    _MOST = [1, 3]

    def __init__(self, random):
        self._random, names = random, random.sample(NAMES, 12)
        self._attributes, self._values, pieces = {}, {"operands": {}, "results": {}}, []
        entry = {"attributes": {}, "operands": {}, "results": {}, "regions": {}}
        most = random.choice(self._MOST)
        for _ in range(random.randint(1 if most == 1 else 0, most)):
            name, kind = names.pop(), random.choice(self._KINDS)
            text = entry["attributes"][name] = self._declared(kind)
            is_loose = text != kind or kind == "Unit"
            self._attributes[name] = KINDS[kind][1] + [None] * is_loose
            shown = random.choice([f"${name}"] * 4 + [f"qualified(${name})", None])
            pieces += [([shown], is_loose)] * bool(shown)
        traits = []
        for section, values in self._values.items():
            is_whole = random.random() < 0.2
            are_equal = random.random() < 0.1
            if are_equal:
                traits.append(f"same_variadic_{section[:-1]}_size")
            for _ in range(2 if are_equal else random.randint(0, min(most, 2))):
                name, pattern = names.pop(), random.choice(self._PATTERNS)
                arity = random.choice(["", "", "Optional", "Variadic"])
                arity = "Variadic" if are_equal else arity
                if arity and re.search(r"\b[UN]\b", pattern):
                    pattern = "AnyType"
                entry[section][name] = f"{arity}[{pattern}]" if arity else pattern
                values[name] = arity, PATTERNS[pattern]
                words = [f"${name}"] * (section == "operands")
                if not is_whole and random.random() < (
                    0.6 if pattern in _DERIVABLE else 0.98
                ):
                    words += ["`:`"] * bool(words) + [f"type(${name})"]
                pieces += [(words, bool(arity))] * bool(words)
            pieces += [([f"type({section})"], False)] * is_whole
        if random.random() < 0.1 * most:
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
        for variable in ("U", "N"):
            if sum(bool(re.search(rf"\b{variable}\b", text)) for text in used) == 1:
                entry.setdefault("where", []).append(f"is_known({variable})")
        self._key, self._has_region = random.choice(_KEYS), bool(entry["regions"])
        self._traits = traits
        # Ops named by words that the format, or a type or attribute in it, may start with.
        words = re.findall(r"`(\w+)`", entry["format"])[-2:] + [random.choice(WORDS)]
        self._neighbours = sorted(set(words) - {self._key})
        ops = {
            f"Word{i}": {"mnemonic": word, "format": "attr-dict"}
            for i, word in enumerate(self._neighbours)
        }
        ops[self._key] = entry | {"traits": traits}
        if traits:
            ops["loose"] = entry
        ops["end"] = {"traits": ["terminator"]}
        ops["scope"] = {
            "default_dialect": "toy",
            "regions": {"body": {}},
            "format": "$body attr-dict",
        }
        self.spec = _document(ops=ops)

    def _declared(self, kind):
        return _declared(self._random, kind, KINDS[kind][0])

    def text(self):
        """Return a function that holds the op, and then something that it must not take."""
        random, end = self._random, '"toy.end"() : () -> ()'
        words = [f'"toy.{word}"() : () -> ()' for word in self._neighbours]
        others = ["", "%c = arith.constant 1 : i8", f"{end}\n^next:"]
        after = random.choice([*words, *words, *others, self._op(self._key)])
        lines = f"{self._op(self._key)}\n{after}"
        if random.random() < 0.8:
            lines = f"toy.scope {{\n{lines}\n{end}\n}}"
        return self._function(lines)

    def loose_text(self):
        """Return an op with the same format whose groups may differ in size, if there is one."""
        return self._function(self._op("loose")) if self._traits else None

    def tightened(self, text):
        return text.replace("toy.loose", f"toy.{self._key}")

    def _function(self, lines):
        used = sorted({int(number) for number in re.findall(r"%v(\d+)", lines)})
        arguments = ", ".join(f"%v{i}: {TYPES[i]}" for i in used)
        return f"func.func @f({arguments}) {{\n{lines}\nreturn\n}}"

    def _op(self, key):
        random = self._random
        drawn = {n: random.choice(texts) for n, texts in self._attributes.items()}
        types = {}
        for section, values in self._values.items():
            are_equal = key != "loose" and any(section[:-1] in t for t in self._traits)
            size, groups = random.randrange(3), []
            for arity, texts in values.values():
                count = random.randrange({"Optional": 2}.get(arity, 4)) if arity else 1
                groups.append(random.choices(texts, k=size if are_equal else count))
            types[section] = [type for group in groups for type in group]
            if sum(bool(arity) for arity, _ in values.values()) > 1 and not are_equal:
                sizes = ", ".join(str(len(group)) for group in groups)
                drawn[f"{section[:-1]}SegmentSizes"] = f"array<i32: {sizes}>"
        drawn["note"] = random.choice([None, None, None, "1"])
        entries = ", ".join(f"{n} = {text}" for n, text in drawn.items() if text)
        operands = ", ".join(f"%v{TYPES.index(type)}" for type in types["operands"])
        end = '"toy.end"() : () -> ()'
        region = random.choice(["({})", f"({{{end}}})", f"({{^a(%a: i1): {end}}})"])
        return f""""toy.{key}"({operands}) {region if self._has_region else ""} {{{entries}}}
            : ({", ".join(types["operands"])}) -> ({", ".join(types["results"])})"""


class RandomOpenOp(RandomOp):
    """A small op whose members may be absent, and may have text of many shapes."""

    _KINDS = ["Any", "Any", "List[Any]", "Hint", "Unit"]
    _PATTERNS = ["AnyType", "Ptr"]
    _MOST = [1]

    def _declared(self, kind):
        return f"Optional[{kind}]"


class RandomLineOp(RandomOp):
    """An op with one result, whose members mostly have tokens between them."""

    def __init__(self, random):
        self._random, self._traits, self._has_region = random, [], False
        self._attributes, self._values = {}, {"operands": {}, "results": {}}
        entry = {"attributes": {}, "operands": {}, "results": {}}
        names, parts = random.sample([*NAMES, "line", "piece"], 6), ["attr-dict"]
        for _ in range(random.randrange(3)):
            name, kind = names.pop(), random.choice(list(KINDS))
            is_loose = kind == "Unit" or random.random() < 0.25
            entry["attributes"][name] = self._declared(kind) if is_loose else kind
            is_loose = kind == "Unit" or entry["attributes"][name] != kind
            self._attributes[name] = KINDS[kind][1] + [None] * 4 * is_loose
            parts.append(f"({_literal(random)} ${name}^)?" if is_loose else f"${name}")
        for section, count in (("operands", random.randrange(3)), ("results", 1)):
            for index in range(count):
                name = names.pop()
                pattern = random.choice(["i32", "i32 | f32", "i32 | f32", *PATTERNS])
                pattern = re.sub(r"\b[UN]\b", "i32" if pattern == "U" else "4", pattern)
                arity = "Variadic" if not index and random.random() < 0.2 else ""
                entry[section][name] = f"{arity}[{pattern}]" if arity else pattern
                self._values[section][name] = arity, PATTERNS[pattern]
                parts += [f"${name}"] * (section == "operands")
                if pattern != "i32" or random.random() < 0.3:
                    parts.append(f"type(${name})")
        random.shuffle(parts)
        tokens = [random.choice(["`,`", "`:`", _literal(random)]) for _ in parts]
        tokens[-1] = random.choice(["", "", tokens[-1]])
        entry["format"] = " ".join(
            f"{a} {b}" for a, b in zip(parts, tokens, strict=True)
        )
        self.spec = _document(ops={"drawn": entry})

    def text(self):
        ops = [self._op("drawn") for _ in range(3)]
        return self._function("\n".join([*ops, "%c = arith.constant 1 : i8"]))


class RandomType:
    def __init__(self, random):
        self._random, self._choices, entry, pieces = random, [], {"parameters": {}}, []
        for name in random.sample(NAMES, random.randrange(1, 4)):
            kind = random.choice(list(PARAMETERS))
            default, values = PARAMETERS[kind]
            text = entry["parameters"][name] = _declared(random, kind, default)
            may_be_none = text == f"Optional[{kind}]" and "List" not in kind
            self._choices.append((kind, values + [None] * may_be_none))
            pieces.append(([f"${name}"], text != kind))
        inner = random.choice(
            [None, "params", "struct(params)", *[_format(random, pieces)] * 3]
        )
        if inner is not None:
            entry["format"] = random.choice([f"`<` {inner} `>`"] * 3 + [inner])
        self.spec = _document(types={"Drawn": entry})

    def arguments(self):
        found = []
        for kind, values in self._choices:
            value = self._random.choice(values)
            if value is not None and kind == "Type":
                value = ir.parse_type(value)
            elif value is not None and kind in ("Attribute", "Hint", "Span"):
                value = ir.parse_attribute(value)
            found.append(value)
        return found
