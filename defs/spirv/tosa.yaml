opgen: 1
dialect: spirv
summary: The TOSA ops, from the extended instruction set TOSA.001000.1.

enums:
  NanMode:
    summary: Whether a NaN among the operands makes the result NaN, or is passed over.
    mnemonic: tosa_ext_nan_propagation_mode_type
    cases: {Propagate: 1, Ignore: 2}
  AccType:
    summary: The type in which sums are kept.
    mnemonic: tosa_ext_acc_type
    cases: {INT32: 1, FP16: 2, FP32: 3, INT48: 4}
  ResizeMode:
    summary: How a pixel is made from its neighbours.
    mnemonic: tosa_ext_resize_mode_type
    cases: {NearestNeighbor: 1, Bilinear: 2}
  RoundingMode:
    summary: How the bits that a rescale shifts out are rounded.
    mnemonic: tosa_ext_rounding_mode_type
    cases: {SingleRound: 1, InexactRound: 2, DoubleRound: 3}

# SPIR-V has no 48-bit integer, so i64 stands for TOSA's.
sets:
  TosaInteger: [i8, i16, i32]
  TosaFloat: [f16, bf16, f32]
  Float8: [f8E4M3FN, f8E5M2]
  TosaElement: [i1, TosaInteger, TosaFloat, Float8]

kinds:
  Ints: DenseInts[Tensor, i32]

bases:
  Tosa:
    prefix: Tosa.
    instruction_set: TOSA.001000.1
    traits: [pure]
    ancestor: Graph
    availability:
      version: v1.5
      extensions: [SPV_ARM_graph, SPV_ARM_tensors]
      capabilities: [GraphARM]
    format: >-
      named-attrs operands attr-dict `:` type(operands) `->` type(results)

  AnyRank:
    extends: Tosa
    where:
      - len(S) <= 6

  Unary:
    extends: AnyRank
    operands:
      input1: X & Tensor[T, *S]
    results: {output: X}

  FloatUnary:
    extends: Unary
    overloads: [{T: TosaFloat}]

  Activation:
    extends: AnyRank
    operands:
      input: X & Tensor[T, *S]
    overloads: [{T: TosaFloat}]
    results: {output: X}

  # Unlike NumPy, TOSA never pads the rank.
  Broadcast:
    extends: AnyRank
    operands:
      input1: Tensor[T, *S1]
      input2: Tensor[T, *S2]
    let:
      S: broadcast(S1, S2)
    results:
      output: Tensor[T, *S]

  Arithmetic:
    extends: Broadcast
    overloads: [{T: [i32, TosaFloat]}]

  Bitwise:
    extends: Broadcast
    overloads: [{T: TosaInteger}]

  Logical:
    extends: Broadcast
    overloads: [{T: i1}]

  Comparison:
    extends: Arithmetic
    results:
      output: Tensor[i1, *S]

  Reduction:
    extends: AnyRank
    attributes: {axis: I32}
    operands:
      input: Tensor[T, *S]
    results:
      output: Tensor[T, *replace(S, axis, 1)]

  Pool:
    extends: Tosa
    attributes:
      kernel: Ints[KH, KW]
      stride: Ints[SH, SW]
      pad: Ints[top, bottom, left, right]
    operands:
      input: Tensor[T, N, IH, IW, C]
    where:
      - min(kernel) >= 1
      - min(stride) >= 1
      - min(pad) >= 0
      - max(top, bottom) < KH
      - max(left, right) < KW
    let:
      OH: (IH + top + bottom - KH) / SH + 1
      OW: (IW + left + right - KW) / SW + 1
    results:
      output: Tensor[T, N, OH, OW, C]

  ConvolutionTypes:
    attributes: {acc_type: AccType, local_bound: Bool}
    operands:
      input: Tensor[T, N, IH, IW, IC]
      weight: Tensor[Weight, OC, KH, KW, IC]
      bias: Tensor[Out, BC]
      input_zp: Tensor[T, 1]
      weight_zp: Tensor[Weight, 1]
    overloads:
      - {T: i8, Weight: i8, Out: i32, acc_type: INT32}
      - {T: i16, Weight: i8, Out: i64, acc_type: INT48}
      - {T: f16, Weight: f16, Out: f16, acc_type: [FP16, FP32]}
      - {T: bf16, Weight: bf16, Out: bf16, acc_type: FP32}
      - {T: f32, Weight: f32, Out: f32, acc_type: FP32}
      - {T: f8E4M3FN, Weight: f8E4M3FN, Out: f16, acc_type: FP16}
      - {T: f8E5M2, Weight: f8E5M2, Out: f16, acc_type: FP16}
    where:
      - min(stride) >= 1
      - BC == OC or BC == 1
      - T == i8 or is_zero(input_zp)
      - Weight == i8 or is_zero(weight_zp)
    results:
      output: Tensor[Out, N, OH, OW, OC]

  Window:
    attributes:
      pad: Ints[top, bottom, left, right]
      stride: Ints[SH, SW]
      dilation: Ints[DH, DW]
    where:
      - min(pad) >= 0
      - min(dilation) >= 1
    let:
      OH: (IH - 1 + top + bottom - (KH - 1) * DH) / SH + 1
      OW: (IW - 1 + left + right - (KW - 1) * DW) / SW + 1

  Convolution:
    extends: [Tosa, Window, ConvolutionTypes]

  TransposedWindow:
    attributes:
      out_pad: Ints[top, bottom, left, right]
      stride: Ints[SH, SW]

  Fourier:
    extends: Tosa
    operands:
      input_real: Tensor[f32, N, H, W]
    where:
      - is_power_of_two(H)
      - is_power_of_two(W)

  Layout:
    extends: AnyRank
    operands:
      input1: Tensor[T, *S]
    overloads: [{T: TosaElement}]

ops:
  ArgMax:
    extends: Reduction
    opcode: 0
    attributes: {nan_mode: NanMode}
    overloads: [{T: [i8, i16, TosaFloat, Float8]}]
    where:
      - 0 <= axis < len(S)
    let:
      # There is no tensor of rank 0.
      R: remove(S, axis) if len(S) > 1 else [1]
    results:
      output: Tensor[i32, *R]

  AvgPool2D:
    extends: Pool
    opcode: 1
    attributes: {acc_type: AccType}
    operands:
      input_zp: Tensor[T, 1]
      output_zp: Tensor[T, 1]
    overloads:
      - {T: [i8, i16], acc_type: INT32}
      - {T: f16, acc_type: [FP16, FP32]}
      - {T: [bf16, f32], acc_type: FP32}
      - {T: Float8, acc_type: FP16}
    where:
      - T == i8 or is_zero(input_zp)
      - T == i8 or is_zero(output_zp)

  Conv2D:
    extends: Convolution
    opcode: 2

  Conv3D:
    extends: Convolution
    opcode: 3
    attributes:
      pad: Ints[front, back, top, bottom, left, right]
      stride: Ints[SD, SH, SW]
      dilation: Ints[DD, DH, DW]
    operands:
      input: Tensor[T, N, ID, IH, IW, IC]
      weight: Tensor[Weight, OC, KD, KH, KW, IC]
    let:
      OD: (ID - 1 + front + back - (KD - 1) * DD) / SD + 1
    results:
      output: Tensor[Out, N, OD, OH, OW, OC]

  DepthwiseConv2D:
    extends: Convolution
    opcode: 4
    operands:
      weight: Tensor[Weight, KH, KW, IC, M]
    let:
      OC: IC * M

  FFT2D:
    extends: Fourier
    opcode: 5
    attributes: {inverse: Bool, local_bound: Bool}
    operands:
      input_real: X & Tensor[f32, N, H, W]
      input_imag: X
    results:
      output: Struct[Tensor[f32, N, H, W], Tensor[f32, N, H, W]]

  MatMul:
    extends: Tosa
    opcode: 6
    operands:
      A: Tensor[T, N, H, C]
      B: Tensor[T, N, C, W]
      A_zp: Tensor[T, 1]
      B_zp: Tensor[T, 1]
    overloads:
      - {T: i8, Out: i32}
      - {T: i16, Out: i64}
      - {T: f16, Out: [f16, f32]}
      - {T: [bf16, f32], Out: f32}
      - {T: Float8, Out: f16}
    where:
      - T == i8 or is_zero(A_zp)
      - T == i8 or is_zero(B_zp)
    results:
      output: Tensor[Out, N, H, W]

  MaxPool2D:
    extends: Pool
    opcode: 7
    attributes: {nan_mode: NanMode}
    overloads: [{T: [i8, i16, TosaFloat, Float8]}]

  RFFT2D:
    extends: Fourier
    opcode: 8
    attributes: {local_bound: Bool}
    let:
      OW: W // 2 + 1
    results:
      output: Struct[Tensor[f32, N, H, OW], Tensor[f32, N, H, OW]]

  TransposeConv2D:
    extends: [Tosa, TransposedWindow, ConvolutionTypes]
    opcode: 9
    where:
      - min(top, bottom) > -KH
      - min(left, right) > -KW
    let:
      OH: (IH - 1) * SH + top + bottom + KH
      OW: (IW - 1) * SW + left + right + KW

  Clamp:
    extends: Activation
    opcode: 10
    attributes:
      min_val: Number[T]
      max_val: Number[T]
      nan_mode: NanMode
    overloads: [{T: [i8, i16]}]
    where:
      # A NaN fails this too.
      - min_val <= max_val

  Erf:
    extends: Activation
    opcode: 11

  Sigmoid:
    extends: Activation
    opcode: 12

  Tanh:
    extends: Activation
    opcode: 13

  Add:
    extends: Arithmetic
    opcode: 14
    traits: [commutative]

  ArithmeticRightShift:
    extends: Bitwise
    opcode: 15
    attributes: {round: Bool}

  BitwiseAnd:
    extends: Bitwise
    opcode: 16
    traits: [commutative]

  BitwiseOr:
    extends: Bitwise
    opcode: 17
    traits: [commutative]

  BitwiseXor:
    extends: Bitwise
    opcode: 18
    traits: [commutative]

  IntDiv:
    extends: Broadcast
    opcode: 19
    overloads: [{T: i32}]

  LogicalAnd:
    extends: Logical
    opcode: 20
    traits: [commutative]

  LogicalLeftShift:
    extends: Bitwise
    opcode: 21

  LogicalRightShift:
    extends: Bitwise
    opcode: 22

  LogicalOr:
    extends: Logical
    opcode: 23
    traits: [commutative]

  LogicalXor:
    extends: Logical
    opcode: 24
    traits: [commutative]

  Maximum:
    extends: Arithmetic
    opcode: 25
    attributes: {nan_mode: NanMode}

  Minimum:
    extends: Arithmetic
    opcode: 26
    attributes: {nan_mode: NanMode}

  Mul:
    extends: Broadcast
    opcode: 27
    operands:
      shift: Tensor[i8, 1]
    overloads:
      - {T: TosaInteger, Out: i32}
      - {T: f16, Out: f16}
      - {T: bf16, Out: bf16}
      - {T: f32, Out: f32}
    results:
      output: Tensor[Out, *S]

  Pow:
    extends: Broadcast
    opcode: 28
    overloads: [{T: TosaFloat}]

  Sub:
    extends: Arithmetic
    opcode: 29

  Table:
    extends: AnyRank
    opcode: 30
    operands:
      input1: X & Tensor[T, *S]
      table: Static & Tensor[T, entries]
    overloads:
      - {T: i8, Out: i8}
      - {T: i16, Out: i32}
    let:
      entries: 256 if T == i8 else 513
    results:
      output: Tensor[Out, *S] & with_element(X, Out)

  Abs:
    extends: Unary
    opcode: 31
    overloads: [{T: [i32, TosaFloat]}]

  BitwiseNot:
    extends: Unary
    opcode: 32
    overloads: [{T: TosaInteger}]

  Ceil:
    extends: FloatUnary
    opcode: 33

  Clz:
    extends: Unary
    opcode: 34
    overloads: [{T: i32}]

  Cos:
    extends: FloatUnary
    opcode: 35

  Exp:
    extends: FloatUnary
    opcode: 36

  Floor:
    extends: FloatUnary
    opcode: 37

  Log:
    extends: FloatUnary
    opcode: 38

  LogicalNot:
    extends: Unary
    opcode: 39
    overloads: [{T: i1}]

  Negate:
    extends: Unary
    opcode: 40
    operands:
      input1_zp: Tensor[T, 1]
      output_zp: Tensor[T, 1]
    overloads: [{T: [TosaInteger, TosaFloat]}]
    where:
      - T == i8 or is_zero(input1_zp)
      - T == i8 or is_zero(output_zp)

  Reciprocal:
    extends: FloatUnary
    opcode: 41

  Rsqrt:
    extends: FloatUnary
    opcode: 42

  Sin:
    extends: FloatUnary
    opcode: 43

  Select:
    extends: AnyRank
    opcode: 44
    operands:
      condition: Tensor[i1, *S1]
      true_value: Tensor[T, *S2]
      false_value: Tensor[T, *S3]
    overloads: [{T: [i1, TosaInteger, TosaFloat]}]
    let:
      S: broadcast(S1, S2, S3)
    results:
      output: Tensor[T, *S]

  Equal:
    extends: Comparison
    opcode: 45
    traits: [commutative]

  Greater:
    extends: Comparison
    opcode: 46

  GreaterEqual:
    extends: Comparison
    opcode: 47

  ReduceAll:
    extends: Reduction
    opcode: 48
    overloads: [{T: i1}]

  ReduceAny:
    extends: Reduction
    opcode: 49
    overloads: [{T: i1}]

  ReduceMax:
    extends: Reduction
    opcode: 50
    attributes: {nan_mode: NanMode}
    overloads: [{T: [TosaInteger, TosaFloat]}]

  ReduceMin:
    extends: Reduction
    opcode: 51
    attributes: {nan_mode: NanMode}
    overloads: [{T: [TosaInteger, TosaFloat]}]

  ReduceProduct:
    extends: Reduction
    opcode: 52
    overloads: [{T: TosaFloat}]

  ReduceSum:
    extends: Reduction
    opcode: 53
    overloads: [{T: [i32, TosaFloat]}]

  Concat:
    extends: AnyRank
    opcode: 54
    attributes: {axis: I32}
    operands:
      input1: Variadic[Tensor[T, *_]]
    overloads: [{T: TosaElement}]
    let:
      S: concat(shapes(input1), axis)
    results:
      output: Tensor[T, *S]

  Pad:
    extends: Layout
    opcode: 55
    operands:
      padding: Static & Tensor[i32, 2 * len(S)]
      pad_const: Tensor[T, 1]
    where:
      - min(P) >= 0
    let:
      P: constant(padding)
      R: "[before + size + after for before, size, after in zip(P[0::2], S, P[1::2])]"
    results:
      output: Tensor[T, *R]

  Reshape:
    extends: Layout
    opcode: 56
    operands:
      input1: Static & Tensor[T, *S]
      shape: Static & Tensor[i32, rank]
    where:
      - rank <= 6
      - check: product(S) == product(shape(output))
        message: the input and the output must have the same number of elements
    results:
      output: Tensor[T, *constant(shape)] & Static

  Reverse:
    extends: Layout
    opcode: 57
    attributes: {axis: I32}
    operands:
      input1: X & Tensor[T, *S]
    where:
      - 0 <= axis < len(S)
    results: {output: X}

  Slice:
    extends: Layout
    opcode: 58
    operands:
      start: Static & Tensor[i32, len(S)]
      size: Static & Tensor[i32, len(S)]
    where:
      - min(first) >= 0
      - min(R) >= 1
      - check: all(at + count <= whole for at, count, whole in zip(first, R, S))
        message: the slice must end within the input
    let:
      first: constant(start)
      R: constant(size)
    results:
      output: Tensor[T, *R]

  Tile:
    extends: Layout
    opcode: 59
    operands:
      multiples: Static & Tensor[i32, len(S)]
    where:
      - min(M) >= 1
    let:
      M: constant(multiples)
      R: "[size * times for size, times in zip(S, M)]"
    results:
      output: Tensor[T, *R]

  Transpose:
    extends: Layout
    opcode: 60
    attributes: {perms: Ints}
    operands:
      input1: Static & Tensor[T, *S]
    results:
      output: Tensor[T, *permute(S, perms)] & Static

  Gather:
    extends: Tosa
    opcode: 61
    operands:
      values: Tensor[T, N, _, C]
      indices: Tensor[i32, N, W]
    overloads: [{T: [TosaInteger, TosaFloat, Float8]}]
    results:
      output: Tensor[T, N, W, C]

  Scatter:
    extends: Tosa
    opcode: 62
    operands:
      values_in: X & Tensor[T, N, _, C]
      indices: Tensor[i32, N, W]
      input: Tensor[T, N, W, C]
    overloads: [{T: [TosaInteger, TosaFloat, Float8]}]
    results: {values_out: X}

  Resize:
    extends: Tosa
    opcode: 63
    attributes: {mode: ResizeMode}
    operands:
      input: Tensor[T, N, IH, IW, C]
      scale: Tensor[i32, 4]
      offset: Tensor[i32, 2]
      border: Tensor[i32, 2]
    overloads:
      - {T: i8, Out: i8, mode: NearestNeighbor}
      - {T: i8, Out: i32, mode: Bilinear}
      - {T: i16, Out: i16, mode: NearestNeighbor}
      - {T: i16, Out: i64, mode: Bilinear}
      - {T: f16, Out: f16}
      - {T: bf16, Out: bf16}
      - {T: f32, Out: f32}
    let:
      # Each is a pair, for the height and the width.
      up: constant(scale)[0::2]
      down: constant(scale)[1::2]
      start: constant(offset)
      end: constant(border)
      OH: ((IH - 1) * up[0] - start[0] + end[0]) / down[0] + 1
      OW: ((IW - 1) * up[1] - start[1] + end[1]) / down[1] + 1
    where:
      - check: all(1 <= n <= 2048 and 1 <= d < 16 * n for n, d in zip(up, down))
        message: each scale n/d needs n from 1 to 2048, and d from 1 to below 16 n
      - check: all(-n <= at < 16 * n for n, at in zip(up, start))
        message: each offset must be from -n to below 16 n, for the scale n/d
      - check: all(-16 * n <= at < n for n, at in zip(up, end))
        message: each border must be from -16 n to below n, for the scale n/d
      - IH < 16384 and IW < 16384
      - OH < 16384 and OW < 16384
    results:
      output: Tensor[Out, N, OH, OW, C]

  Cast:
    extends: AnyRank
    opcode: 64
    operands:
      input: X & Tensor[T, *S]
    builder: {element_type: Out}
    overloads:
      - {T: i1, Out: TosaInteger}
      - {T: i8, Out: [i1, i16, i32, TosaFloat]}
      - {T: i16, Out: [i1, i8, i32, TosaFloat]}
      - {T: i32, Out: [i1, i8, i16, TosaFloat]}
      - {T: [f16, bf16], Out: [TosaInteger, f32, Float8]}
      - {T: f32, Out: [TosaInteger, f16, bf16, Float8]}
      - {T: Float8, Out: TosaFloat}
    results:
      output: Tensor[Out, *S] & with_element(X, Out)

  Rescale:
    extends: AnyRank
    opcode: 65
    attributes:
      scale32: Bool
      rounding_mode: RoundingMode
      per_channel: Bool
      input_unsigned: Bool
      output_unsigned: Bool
    operands:
      input: X & Tensor[T, *S]
      multiplier: Tensor[M, channels]
      shift: Tensor[i8, channels]
      input_zp: Tensor[T, 1]
      output_zp: Tensor[Out, 1]
    builder: {element_type: Out}
    let:
      channels: S[-1] if per_channel else 1
    overloads:
      - {T: TosaInteger, Out: TosaInteger, M: i32, scale32: true}
      - {T: [TosaInteger, i64], Out: TosaInteger, M: i16, scale32: false}
    where:
      - scale32 or rounding_mode != "DoubleRound"
      - not (input_unsigned and output_unsigned)
      - check: not (input_unsigned or output_unsigned) or (T in [i8, i16] and Out in [i8, i16])
        message: with an unsigned side, both sides must be i8 or i16
      # Read as signed, the 16 bits of 32768 are -32768.
      - check: T == i8 or is_zero(input_zp) or (input_unsigned and constant(input_zp)[0] == -32768)
        message: input_zp must be 0 unless the input is i8, or 32768 if it is unsigned i16
      - check: Out == i8 or is_zero(output_zp) or (output_unsigned and constant(output_zp)[0] == -32768)
        message: output_zp must be 0 unless the output is i8, or 32768 if it is unsigned i16
    results:
      output: Tensor[Out, *S] & with_element(X, Out)
