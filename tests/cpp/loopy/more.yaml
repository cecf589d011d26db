opgen: 1
dialect: loopy
summary: Joins tests/dialects/loopy, with what C++ has a way of its own for.

interfaces:
  Tiled:
    methods:
      tiles: {arguments: {more: "list[list[int]]"}, returns: "list[list[int]]"}
      flags: {arguments: {more: "list[bool]"}, returns: "list[bool]"}
      words: {arguments: {more: "list[str]"}, returns: "list[str]"}
      maps: {arguments: {more: "list[attribute]"}, returns: "list[attribute]"}
      tile_count: {returns: int, default: "len(tiles([[1], [2, 3]]))"}

functions:
  rows_of:
    arguments: {sizes: "list[int]"}
    returns: list[list[int]]
  are_counted:
    arguments:
      map: attribute
      maps: list[attribute]
      rows: list[list[int]]
      flags: list[bool]
      words: list[str]
    returns: bool
  onward:
    arguments: {target: block}
    returns: block

ops:
  tile:
    attributes:
      static_sizes: Mixed[sizes]
      layout: 'AffineMap = "affine_map<(i) -> (i)>"'
      others: Array[AffineMap]
    operands:
      sizes: Variadic[index]
    where:
      - count_dynamic(static_sizes) <= 1
      - len(rows_of(static_sizes)) == len(static_sizes)
      - are_counted(layout, others, [[1]], [true], ["a"])
    implements:
      Tiled:
        tiles: "[static_sizes, *more]"
        flags: "[is_permutation(static_sizes), *more]"
        words: '["tiled", *more]'
        maps: "[layout, *others, *more]"
    format: >-
      `[` $sizes `]` $others attr-dict

  ask:
    verify: ask

  idle:
    parse: parse_idle
    format: attr-dict

  when:
    attributes:
      condition: IntegerSet
      hint: Optional[AffineMap]
    operands:
      inputs: Variadic[index]
    where:
      - result_count(condition) <= 2
    format: map-operands($condition, $inputs) ($hint^)? `end` attr-dict

  # The names for its second region are given in front of the first.
  stages:
    operands:
      count: index
      inits: Variadic[i32]
    regions:
      first: {terminator: yield}
      second: {terminator: yield}
    format: >-
      counters($second, $count) `to` $count `(` assignments($second, $inits) `)`
      $first `then` $second attr-dict

  fold:
    operands:
      inits: Variadic[AnyType]
    results:
      outputs: Variadic[AnyType]
    regions:
      body: {terminator: yield}
    format: >-
      (` ` `(` assignments($body, $inits)^ `)`)? `:` functional-type($inits, $outputs)
      $body attr-dict
