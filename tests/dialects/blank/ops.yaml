opgen: 1
dialect: blank
summary: Names every kind of hook, and has none of them.
verify_attribute: check_attribute

functions:
  measure:
    arguments:
      {in: int, b: bool, s: str, t: type, v: value, ints: "list[int]", types: "list[type]", values: "list[value]"}
    returns: list[type]

types:
  Whole:
    parameters: {size: Int}
    parse: parse_whole
    print: print_whole
    verify: check_whole
    methods: grown
    class_methods: smallest

attributes:
  Part:
    parameters: {size: Int, whole: "Optional[Whole]", names: "List[Str]"}
    format: >-
      `<` $size custom<Tail>(ref($size), $whole, $names) `>`

bases:
  Lent: {verify: check_lent}

ops:
  entire:
    results: {out: i32}
    parse: parse_op
    print: print_op
    verify: check_op
    verify_symbols: check_symbols
    name_results: name_op
    methods: describe
    class_methods: make
  parts:
    attributes: {a: I32, b: "Optional[Str]", c: I32 = 1}
    operands:
      one: AnyType
      maybe: Optional[AnyType]
      many: Variadic[AnyType]
      groups: VariadicOfVariadic[AnyType, sizes]
    results: {outs: "Variadic[*measure(a, true, b, one, one, [a], many, many)]"}
    regions: {body: {}, bodies: {variadic: true}}
    successors: {next: {}, others: {variadic: true}}
    format: >-
      custom<Values>($one, $maybe, $many, $groups)
      custom<Types>(type($one), type($maybe), type($many), type($groups), type(results))
      custom<Rest>($a, $b, $c, $body, $bodies, $next, $others, attr-dict)
      custom<Again>(ref($maybe), ref(type($maybe)), ref($b), ref(attr-dict))
