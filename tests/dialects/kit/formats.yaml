opgen: 1
dialect: kit
summary: Attribute kinds and format directives.

ops:
  scalars:
    attributes: {i: I32, u: UI8, x: Index, f: F32, b: Bool, s: Str, v: Visibility, n: SymbolName}
    format: named-attrs attr-dict
  others:
    attributes:
      flat: FlatSymbolRef
      deep: SymbolRef
      type: Type[AnyFloat]
      number: Number[i8]
      typed: Typed
      dense: Dense[tensor[i8, 2]]
      table: Dictionary
      anything: Any
    format: named-attrs attr-dict
  lists:
    attributes:
      array: Array[Str]
      nested: Array[Array[I8]]
      types: Array[Type[AnyFloat]]
      packed: Ints
      ints: DenseInts[vector, i32]
      list: List[I32]
    format: >-
      $array $nested $types $packed $ints `(` $list `)` attr-dict
  enums:
    attributes: {mode: Mode, side: Side, tone: Tone, word: Word, rank: Rank}
    format: $mode $side $tone $word $rank attr-dict
  flags:
    attributes: {access: Access, bits: Bits, piped: Piped}
    format: $access $bits $piped attr-dict
  own:
    attributes: {brief: Point, full: Point, mode: Mode, hint: "Optional[Hint]"}
    operands: {cell: Cell, pair: Pair}
    format: >-
      $brief qualified($full) qualified($mode) $hint $cell `,` $pair attr-dict
      `:` type($cell) `,` qualified(type($pair))
  defaults:
    attributes:
      stored: I32 = 7
      unstored: Optional[I32] = 8
      word: Word = class
      access: Access = [read, run]
      sizes: Ints = [1, 2]
      type: Type = "tensor<2xf32>"
      point: Point = "#kit.point<x = 1, y = 2>"
      flag: Unit
    format: >-
      (`stored` $stored^)? (`unstored` $unstored^)? attr-dict
  either:
    attributes: {size: "Optional[I32]", unit: "Optional[Str]", fast: Unit, why: "Optional[Str]"}
    format: >-
      (`size` $size^ $unit) : (`unsized`)? (`slow` $why) : (`fast` $fast^)? attr-dict
  clauses:
    attributes: {wait: Unit, level: "Optional[I32]", lazy: Unit, why: "Optional[Str]"}
    operands: {values: "Variadic[AnyType]"}
    format: >-
      oilist(`wait` $wait | `level` $level | `of` `(` $values `:` type($values) `)`
      | `mixed` `(` $lazy $why `)`) attr-dict
  properties:
    attributes: {shown: "Optional[I32]", hidden: I32, usual: I32 = 1}
    format: >-
      (`shown` $shown^)? prop-dict attr-dict
  bare:
    attributes: {hidden: "Optional[I32]", items: "Optional[List[I32]]"}
    format: $items no-attr-dict
  spacing:
    operands: {a: i32, b: i32}
    format: >-
      `(` $a `)` `->` `[` `]` `word` `<` `*` `>` `:` `{` `}` `,` `(` ` ` `tight` `` `=` ``
      $b `)` `\n` `...` `?` `+` `-` `|` attr-dict
  call:
    operands: {arguments: "Variadic[AnyType]"}
    results: {out: AnyType}
    format: >-
      `(` $arguments `)` attr-dict `:` functional-type($arguments, $out)
  custom:
    attributes: {size: "Optional[I64]"}
    operands: {value: AnyType}
    format: >-
      custom<Typed>($value, type($value)) (custom<Size>($size)^) : (`unsized`)?
      custom<Rest>(attr-dict)
  by_hand:
    attributes: {count: I64}
    parse: parse_by_hand
    print: print_by_hand
  same:
    operands: {a: "tensor[T, N]", b: "tensor[T, N]"}
    results: {out: "tensor[Out, N]"}
    overloads:
      - {T: f16, Out: [f16, f32]}
    format: >-
      $a `,` $b attr-dict `:` type($a)
