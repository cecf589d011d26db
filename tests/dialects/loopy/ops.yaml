opgen: 1
dialect: loopy
summary: An op for each directive of loops, maps and mixed lists.

enums:
  Mode: {mnemonic: mode, cases: [fast, exact]}

ops:
  yield:
    traits: [pure, terminator]
    operands:
      values: Variadic[AnyType]
    format: attr-dict ($values^ `:` type($values))?

  slice:
    traits: [pure]
    attributes:
      static_offsets: Mixed[offsets]
      static_sizes: Mixed[sizes]
    operands:
      source: tensor[T, *S]
      offsets: Variadic[index]
      sizes: Variadic[index]
    where:
      - len(static_offsets) == len(static_sizes) == len(S)
      - all(n <= size for n, size in zip(static_sizes, S))
    results:
      result: tensor[T, *static_sizes]
    format: >-
      $source `[` $offsets `]` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)

  repeat:
    operands:
      count: T & SignlessInteger
      inits: Variadic[AnyType]
    results:
      outputs: Variadic[*types(inits)]
    regions:
      body:
        arguments: "[T, *types(inits)]"
        terminator: yield
    format: >-
      counters($body, $count) `to` $count `:` type($count)
      (`carry` `(` assignments($body, $inits)^ `)` `->` parenthesized-types($inits))?
      $body attr-dict

  grid:
    attributes:
      static_sizes: Mixed[sizes]
    operands:
      sizes: Variadic[index]
    regions:
      body:
        arguments: "[index for _ in static_sizes]"
        terminator: yield
    format: >-
      ` ` `(` counters($body) `)` `in` ` ` `(` $sizes `)` $body attr-dict

  with:
    operands:
      inits: Variadic[AnyType]
    results:
      outputs: Variadic[AnyType]
    regions:
      body: {blocks: one}
    format: >-
      `(` assignments($body, $inits) `)` (`:` type($inits)^)? (`->` type-list($outputs)^)?
      $body attr-dict

  apply:
    traits: [pure]
    attributes: {map: AffineMap}
    operands:
      inputs: Variadic[index]
    where:
      - len(inputs) == dimension_count(map) + symbol_count(map)
      - result_count(map) == 1
    results: {result: index}
    format: map-operands($map, $inputs) attr-dict

  load:
    attributes: {map: AffineMap}
    operands:
      memory: memref[T, *S]
      inputs: Variadic[index]
    where:
      - result_count(map) == len(S)
    results: {result: T}
    format: >-
      $memory `[` map-indices($map, $inputs) `]` attr-dict `:` type($memory)

  double:
    attributes: {squares: Unit}
    operands:
      input: X & tensor[T, ...]
    results: {output: X}
    regions:
      body:
        arguments: [T]
        implied: "lambda x: yield_([times(x) if squares else plus(x)])"
    format: (`squares` $squares^)? $input attr-dict `:` type($input)

  shuffle:
    traits: [strict_properties, reads_plain_form]
    attributes:
      order: DenseArray[I32]
      mode: Mode = fast
    operands: {input: T}
    where:
      - is_permutation(order)
    results: {output: T}
    format: >-
      $input `order` `(` $order `)` (`mode` `` $mode^)? attr-dict
      `:` functional-type(operands, results)

fragments:
  plus:
    arguments: {x: value}
    result: arith.addf(x, x) if type(x) in AnyFloat else arith.addi(x, x)
  times:
    arguments: {x: value}
    where: type(x) in AnyFloat
    result: arith.mulf(x, x)

rewrites:
  slice-first:
    rules:
      double:
        match: slice(double(x), offsets, sizes, static_offsets=starts, static_sizes=lengths)
        replace: double(slice(x, offsets, sizes, static_offsets=starts, static_sizes=lengths))
