opgen: 1
dialect: linalg
summary: The enums, the interface and the bases that the linalg ops share.
description: >-
  Loop nests over tensors and buffers. A structured op reads its inputs and updates its
  outputs at the places that its indexing maps give, and its body computes one step. An
  output that is a tensor comes back as a result.
hooks: opgen.hooks.linalg
verify_attribute: verify_attribute

enums:
  IteratorType:
    summary: Whether the steps of a loop are independent, or combine into one element.
    mnemonic: iterator_type
    cases: [parallel, reduction]
  TypeFn:
    summary: How integers are read when an input is converted to the output's type.
    mnemonic: type_fn
    cases: [cast_signed, cast_unsigned]
  UnaryFn:
    mnemonic: unary_fn
    cases:
      [exp, log, abs, ceil, floor, negf, reciprocal, round, sqrt, rsqrt, square, tanh, erf,
       sin, cos, tan, acos, acosh, asin, asinh, atan, atanh, log10, log1p, log2]
  BinaryFn:
    mnemonic: binary_fn
    cases:
      [add, sub, mul, div, div_unsigned, max_signed, min_signed, max_unsigned, min_unsigned, powf]
  TernaryFn:
    mnemonic: ternary_fn
    cases: [select]
  ElementwiseKind:
    summary: The functions of one, two or three elements.
    mnemonic: elementwise_kind
    cases:
      [exp, log, abs, ceil, floor, negf, reciprocal, round, sqrt, rsqrt, square, tanh, erf,
       sin, cos, tan, acos, acosh, asin, asinh, atan, atanh, log10, log1p, log2,
       add, sub, mul, div, div_unsigned, max_signed, min_signed, max_unsigned, min_unsigned, powf,
       select]

sets:
  Storage:
    - (tensor | memref) & Where[is_known(rank(self))]

interfaces:
  Structured:
    summary: A nest of loops, whether the op spells it out or stands for it by name.
    methods:
      ins:
        summary: The operands that are only read.
        returns: list[value]
      outs:
        summary: The operands that are updated.
        returns: list[value]
      operand_maps:
        summary: For each operand, the affine map from the loops to its indices.
        returns: list[attribute]
      loop_kinds:
        summary: For each loop, "parallel" or "reduction".
        returns: list[str]
        default: kinds_of_loops(operand_maps())
      loop_sizes:
        summary: How often each loop runs. There is no answer if a size is dynamic.
        returns: list[int]
        default: sizes_of_loops(operand_maps(), types(ins()) + types(outs()))

functions:
  maps_of:
    summary: The maps in a text such as `(m, k) -> (m, k), (k), (m)`.
    arguments: {text: str}
    returns: list[attribute]
  window_maps:
    summary: Likewise, but the nth sum `o + k` steps by the nth stride and dilation.
    arguments: {text: str, strides: "list[int]", dilations: "list[int]"}
    returns: list[attribute]
  aligned_maps:
    summary: Maps for a loop over each axis of the last type. A scalar is the same in every step.
    arguments: {operands: "list[type]"}
    returns: list[attribute]
  selection:
    summary: The map from so many loops to some of them.
    arguments: {loops: int, positions: "list[int]"}
    returns: attribute
  kinds_of_loops:
    summary: A loop is a reduction if the last map does not use it.
    arguments: {maps: "list[attribute]"}
    returns: list[str]
  sizes_of_loops:
    summary: The size of the first axis that each loop runs along.
    arguments: {maps: "list[attribute]", operands: "list[type]"}
    returns: list[int]
  operands_fit:
    summary: Holds the operands' shapes against the maps, and says what is wrong if they differ.
    arguments: {maps: "list[attribute]", operands: "list[type]"}
    returns: bool

bases:
  # An op that extends this gives `sources` and `targets`, the types of its inputs and outputs.
  Updating:
    results:
      result_tensors: Variadic[*[t for t in targets if t in tensor]]

  # It also gives `maps`.
  Nest:
    extends: Updating
    traits: [recursive_effects]
    where:
      - operands_fit(maps, sources + targets)
    regions:
      body:
        blocks: one
        arguments: >-
          [element(t) if t in tensor or t in memref else t for t in sources + targets]
    verify: verify_body
    implements:
      Structured: {operand_maps: maps}

  Listed:
    extends: Nest
    operands:
      inputs: Variadic[AnyType]
      outputs: Variadic[Storage]
    let:
      sources: types(inputs)
      targets: types(outputs)
    effects:
      - read([x for x in inputs + outputs if type(x) in memref])
      - write([x for x in outputs if type(x) in memref])
    implements:
      Structured: {ins: inputs, outs: outputs}

  # Its name implies its body.
  Named:
    extends: Listed
    where:
      - check: len(outputs) == 1
        message: it takes exactly one output
    parse: parse_named
    print: print_named

  # Its name implies its maps too. MLIR's generic form shows them in an attribute.
  Fixed:
    extends: Named
    verify: note_maps

  MultiplyAdd:
    regions:
      body:
        implied: >-
          lambda a, b, sum: yield_([plus(sum, times(signed_to(a, sum), signed_to(b, sum)))])

  # The third and fourth inputs are the zero points of the first two.
  Quantized:
    regions:
      body:
        implied: >-
          lambda a, b, a_zero, b_zero, sum:
          yield_([plus(sum, times(centered(a, a_zero, sum), centered(b, b_zero, sum)))])
