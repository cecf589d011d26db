opgen: 1
dialect: tosa
summary: TOSA's types, and sets of them.
description: >-
  The Tensor Operator Set Architecture, in which exporters write neural networks. Ops are
  read with their attributes as clauses, `axis(1)`, or in a dictionary, `{axis = 1 : i32}`,
  and printed with clauses. The verifier is as lenient as MLIR's, which leaves many of the
  specification's rules to a pass; `spirv.Tosa` has those rules.
hooks: opgen.hooks.tosa

sets:
  Integer: [SignlessInteger, UnsignedInteger]
  Byte: [i8, ui8]
  Quantized:
    - quant.Quantized & Where[has_tosa_width(self)]
  MxNumber: [f8E4M3FN, f8E5M2, f4E2M1FN, f6E2M3FN, f6E3M2FN, MxInt8]
  Element: [Integer, AnyFloat, Quantized, MxInt8, BlockScaled]
  Accumulator: [i32, i48, i64, f16, bf16, f32]
  Tensor:
    - >-
      tensor[Element, ...] & Where[all(n != 0 for n in shape(self))]
      & Where[element(self) not in BlockScaled or rank(self) > 0 and shape(self)[-1] % 32 == 0]
  TensorWithAxes:
    - Tensor & Where[rank(self) >= 1]
  OneElement:
    - Tensor & Where[not is_known(rank(self)) or is_static(self) and shape(self) == [1]]
  IntegerLike:
    - Integer
    - vector[Integer, _, *_]
    - Tensor & tensor[Integer, ...]

functions:
  has_tosa_width:
    summary: Whether a quantized type is stored in 4, 8, 16 or 32 bits.
    arguments: {type: type}
    returns: bool
  scalar_type:
    summary: >-
      The type of an element's zero point or bounds: the storage of a quantized type, f32
      for a block-scaled one, or else the type itself.
    arguments: {type: type}
    returns: type
  broadcast_type:
    summary: A tensor with all that is known of the shape to which tensors broadcast.
    arguments: {types: "list[type]"}
    returns: type

types:
  Shape:
    mnemonic: shape
    summary: A list of `rank` sizes, or other numbers, known when the graph is compiled.
    parameters: {rank: Int}
    where:
      - 0 <= rank < 1 << 31

  MxInt8:
    mnemonic: mxint8
    summary: A signed 8-bit number with six bits behind the point, for block-scaled data.

  BlockScaled:
    mnemonic: block_scaled
    summary: A small number that shares a scale with its neighbours on the last axis.
    parameters:
      block_shape: BlockShape
      scale_type: f8E8M0FNU
      value_type: MxNumber
      scales: List[Float] = []
    format: >-
      `<` $block_shape `` `:` `` $scale_type `` `:` `` $value_type (`,` ` ` `{` $scales^ `}`)? `>`
