opgen: 1
dialect: lab
summary: Ops that the passes know only by their traits and interfaces.

bases:
  Plain:
    format: >-
      operands attr-dict `:` functional-type(operands, results)
  Loose:
    extends: Plain
    traits: [pure, allows_unranked]
  Holder:
    operands: {inputs: "Variadic[AnyType]"}
    results: {outputs: "Variadic[AnyType]"}
    regions: {body: {}}
    format: >-
      `(` $inputs `)` attr-dict `:` functional-type(operands, results) $body

ops:
  # Numbers and memory
  add:
    traits: [pure, commutative]
    operands: {a: T, b: T}
    results: {result: T}
    format: >-
      $a `,` $b attr-dict `:` type($result)
  alloc:
    results: {cell: "memref[i32]"}
    effects: [allocate(cell)]
    format: attr-dict
  load:
    operands: {cell: "memref[i32]"}
    results: {value: i32}
    effects: [read(cell)]
    format: $cell attr-dict
  store:
    operands: {value: i32, cell: "memref[i32]"}
    effects: [write(cell)]
    format: >-
      $value `,` $cell attr-dict
  free:
    operands: {cell: "memref[i32]"}
    effects: [free(cell)]
    format: $cell attr-dict
  any:
    summary: Says nothing of its effects.
    extends: Plain
    operands: {inputs: "Variadic[AnyType]"}
    results: {outputs: "Variadic[AnyType]"}

  # Regions
  yield:
    traits: [pure, terminator]
    operands: {values: "Variadic[AnyType]"}
    format: >-
      attr-dict ($values^ `:` type($values))?
  scope:
    extends: Holder
    traits: [recursive_effects]
    control_flow:
      - {to: body, passes: inputs}
      - {from: body, to: results}
  loop:
    extends: Holder
    traits: [recursive_effects, single_block]
    control_flow:
      - {to: body, passes: inputs}
      - {from: body, to: [body, results]}
  once:
    extends: Holder
    traits: [single_block]
  island:
    extends: Holder
    traits: [isolated_from_above]
  graph:
    extends: Holder
    traits: [graph_regions, no_terminator]
  fenced:
    extends: Holder
    regions:
      body: {holds: [lab]}

  # Symbols and calls
  global:
    traits: [symbol]
    attributes: {sym_name: SymbolName, sym_visibility: "Optional[Visibility]"}
    format: ($sym_visibility^)? $sym_name attr-dict
  function:
    traits: [function, symbol, isolated_from_above]
    attributes:
      sym_name: SymbolName
      function_type: Type[function]
      sym_visibility: Optional[Visibility]
      arg_attrs: Optional[Array[Dictionary]]
      res_attrs: Optional[Array[Dictionary]]
    regions:
      body: {arguments: inputs(function_type)}
    format: >-
      ($sym_visibility^)? $sym_name function-signature attr-dict-with-keyword $body
  return:
    traits: [pure, terminator, returns]
    operands: {values: "Variadic[AnyType]"}
    format: >-
      attr-dict ($values^ `:` type($values))?
  call:
    summary: Its types need not be those of the function.
    attributes: {callee: SymbolRef}
    operands: {arguments: "Variadic[AnyType]"}
    results: {outputs: "Variadic[AnyType]"}
    implements:
      CallInterface: {call_target: callee}
    format: >-
      $callee `(` $arguments `)` attr-dict `:` functional-type(operands, results)
  abort:
    traits: [terminator]
    format: attr-dict
  pinned:
    parent: function
    format: attr-dict

  # Tensors
  cast:
    extends: Loose
    traits: [cast]
    operands: {input: "tensor[T, ...]"}
    results: {result: "tensor[T, ...]"}
  flip:
    extends: Loose
    operands: {input: "tensor[T, R, C]"}
    results: {result: "tensor[T, C, R]"}
  product:
    extends: Loose
    operands: {a: "tensor[T, M, K]", b: "tensor[T, K, N]"}
    results: {result: "tensor[T, M, N]"}
  double:
    extends: Loose
    operands: {input: "tensor[T, N]"}
    results: {result: "tensor[T, 2 * N]"}
  pairs:
    extends: Loose
    operands: {input: "tensor[T, *Batch, 2]"}
    results: {result: "tensor[T, *Batch]"}
  strict_flip:
    extends: Plain
    traits: [pure]
    operands: {input: "tensor[T, R, C]"}
    results: {result: "tensor[T, C, R]"}
  unsized:
    summary: Refuses a static type.
    extends: Plain
    operands: {input: tensor}
    where: [not is_static(input)]

types:
  Handle:
    mnemonic: handle
    parameters: {target: Attribute}

attributes:
  Link:
    mnemonic: link
    parameters: {target: Attribute}
  Note:
    mnemonic: note
    parameters: {text: Str}
  Raw:
    mnemonic: raw
    parameters: {text: Verbatim}
    format: $text
