opgen: 1
dialect: kit
description: Uses each feature of the spec language once.
verify_attribute: check_attribute

enums:
  Mode: {mnemonic: mode, cases: {fast: 1, exact: 2, "so so": 3}}
  Side: {mnemonic: side, style: bare, cases: [left, right]}
  Tone: {mnemonic: tone, style: keyword, cases: [on, no]}
  Word: {style: string, storage: ui8, cases: [None, class]}
  Rank: {storage: i64, cases: [low, high]}
  Access:
    mnemonic: access
    flags: true
    cases: {none: 0, read: 1, write: 2, run: 4, edit: 3}
  Bits: {flags: true, separator: "|", cases: [a, b, c]}
  Piped: {mnemonic: piped, flags: true, style: keyword, separator: " | ", cases: [x, y]}

sets:
  Real: [f16, f32]
  # The other file's type, which in turn uses this file's enum.
  Held: [Real, Cell]

kinds:
  Ints: DenseArray[I64]

types:
  Token: {mnemonic: token}
  Pair:
    mnemonic: pair
    parameters: {first: Type, second: Held}
    methods: swapped
    class_methods: twice
  Buffer:
    mnemonic: buffer
    parameters:
      shape: Shape
      element: AnyFloat
      space: Optional[Str]
    where:
      - len(shape) <= 2
    format: >-
      `<` $shape `` $element (`,` $space^)? `>`
  Queue:
    mnemonic: queue
    parameters:
      depth: Int
      access: Access = none
      scale: Float = 1.5
      sizes: Optional[List[Int]]
      open: Bool = false
    verify: check_queue
  Lead:
    mnemonic: lead
    parameters:
      label: Optional[Str]
      width: Int
      unit: Optional[Keyword]
    format: >-
      `<` params `>`
  Maybe:
    mnemonic: maybe
    parameters:
      inner: Optional[Type]
      note: Optional[Str]
      size: Optional[Int]
    format: >-
      (`<` $inner^ $note `>`) : (`[` $size `]`)?
  Span:
    mnemonic: span
    parameters: {low: Int, high: Int}
    format: >-
      `<` $low custom<Extent>(ref($low), $high) `>`

attributes:
  Point:
    mnemonic: point
    parameters: {x: Int, y: Int}
    format: >-
      `<` struct($x, $y) `>`
  Path:
    mnemonic: path
    parameters:
      points: List[Point]
      last: Point
      extra: Optional[Attribute]
    format: >-
      `<` `[` $points `]` qualified($last) (`with` $extra^)? `>`
  Hint:
    mnemonic: hint
    parameters:
      level: Optional[Int]
    format: >-
      (`<` struct(params)^ `>`)?
  Zero:
    mnemonic: zero
    parameters: {type: Type}
