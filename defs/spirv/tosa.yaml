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

# Each op also extends the base of its name in `tosa`, which has its summary and shape rule.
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

  Broadcast:
    extends: AnyRank
    operands:
      input1: Tensor[T, *S1]
      input2: Tensor[T, *S2]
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
    operands:
      input: Tensor[T, *S]
    results:
      output: Tensor[T, *R]

  Pool:
    extends: Tosa
    attributes:
      kernel: Ints[KH, KW]
      stride: Ints[SH, SW]
      pad: Ints[top, bottom, left, right]
    operands:
      input: Tensor[T, N, IH, IW, C]
    results:
      output: Tensor[T, N, OH, OW, C]

  ConvolutionTypes:
    extends: tosa.Strided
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
      - BC == OC or BC == 1
      - T == i8 or is_zero(input_zp)
      - Weight == i8 or is_zero(weight_zp)
    results:
      output: Tensor[Out, N, OH, OW, OC]

  Window:
    extends: tosa.Conv2DShape
    attributes:
      pad: Ints[top, bottom, left, right]
      stride: Ints[SH, SW]
      dilation: Ints[DH, DW]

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

  Layout:
    extends: AnyRank
    operands:
      input1: Tensor[T, *S]
    overloads: [{T: TosaElement}]

  # These name what the computations shared with `tosa` need, and give builders defaults.
  NanRule:
    let:
      ignores_nan: nan_mode == "Ignore"
    defaults:
      nan_mode: Propagate

  Accumulates:
    let:
      Acc: f16 if acc_type == "FP16" else f32 if acc_type == "FP32" else i64
    defaults:
      acc_type: >-
        "INT32" if element(input) in i8 | i16 else "FP16" if element(input) in Float8 else "FP32"

  Filters:
    extends: Accumulates
    literals:
      weight: Tensor[i8 if element(input) == i16 else element(input), *sizes]
      bias: >-
        Tensor[i32 if element(input) == i8 else i64 if element(input) == i16
        else f16 if width(input) == 8 else element(input), *sizes]
      input_zp: Tensor[element(input), 1]
      weight_zp: Tensor[element(weight), 1]
    defaults:
      local_bound: "false"
      acc_type: >-
        "INT32" if element(input) == i8 else "INT48" if element(input) == i16
        else "FP16" if element(input) in Float8 else "FP32"

ops:
  ArgMax:
    extends: [Reduction, tosa.ArgMax, NanRule]
    description: >-
      The axis is dropped from the shape, except that a tensor of rank 1 gives the shape
      [1]. Of equal elements the first is chosen. `nan_mode` says whether a NaN wins or is
      passed over.
    opcode: 0
    attributes: {nan_mode: NanMode}
    overloads: [{T: [i8, i16, TosaFloat, Float8]}]
    results:
      # There is no tensor of rank 0.
      output: Tensor[i32, *(R if len(S) > 1 else [1])]
    example: |
      !in = !spirv.arm.tensor<2x3xf32>
      !output = !spirv.arm.tensor<2xi32>
      spirv.ARM.Graph @g(%input: !in) -> !output {
        %0 = spirv.Tosa.ArgMax axis = 1, nan_mode = <Propagate>, %input : !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  AvgPool2D:
    extends: [Pool, tosa.AvgPool2D, Accumulates]
    description: >-
      Padding does not count toward a window's size. Sums are kept in `acc_type`. `input_zp`
      is taken from each element and `output_zp` is added to the mean; both are zero unless
      the elements are i8.
    opcode: 1
    constant_operands: [input_zp, output_zp]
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
    literals:
      input_zp: Tensor[element(input), 1]
      output_zp: Tensor[element(input), 1]
    example: |
      !input = !spirv.arm.tensor<1x4x4x3xf32>
      !zp = !spirv.arm.tensor<1xf32>
      !output = !spirv.arm.tensor<1x2x2x3xf32>
      spirv.ARM.Graph @g(%input: !input) -> !output {
        %zp = spirv.Constant dense<0.0> : !zp
        %0 = spirv.Tosa.AvgPool2D kernel = [2, 2], stride = [2, 2], pad = [0, 0, 0, 0],
          acc_type = <FP32>, %input, %zp, %zp : !input, !zp, !zp -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Conv2D:
    extends: [Convolution, tosa.Conv2D, Filters]
    description: >-
      The weights are laid out as [OC, KH, KW, IC], and `pad` as top, bottom, left, right.
      The stride must land on the padded image's last window. `local_bound` asks for the
      tighter of TOSA's two bounds on rounding error. The bias has one element per output
      channel, or one for all. The zero points are subtracted before multiplying, and are
      zero except on i8.
    opcode: 2
    constant_operands: [input_zp, weight_zp]
    example: |
      !input = !spirv.arm.tensor<1x5x5x3xf32>
      !weight = !spirv.arm.tensor<8x3x3x3xf32>
      !bias = !spirv.arm.tensor<8xf32>
      !zp = !spirv.arm.tensor<1xf32>
      !output = !spirv.arm.tensor<1x3x3x8xf32>
      spirv.ARM.Graph @g(%input: !input, %weight: !weight, %bias: !bias) -> !output {
        %zp = spirv.Constant dense<0.0> : !zp
        %0 = spirv.Tosa.Conv2D pad = [0, 0, 0, 0], stride = [1, 1], dilation = [1, 1],
          acc_type = <FP32>, local_bound = false,
          %input, %weight, %bias, %zp, %zp : !input, !weight, !bias, !zp, !zp -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Conv3D:
    extends: [Convolution, tosa.Conv3D, Filters]
    description: >-
      It is Conv2D with depth as a third axis, which comes first in `pad`, `stride` and
      `dilation`. The weights are laid out as [OC, KD, KH, KW, IC]. The bias has one element
      per output channel, or one for all. The zero points are subtracted before multiplying,
      and are zero except on i8.
    opcode: 3
    constant_operands: [input_zp, weight_zp]
    attributes:
      pad: Ints[front, back, top, bottom, left, right]
      stride: Ints[SD, SH, SW]
      dilation: Ints[DD, DH, DW]
    operands:
      input: Tensor[T, N, ID, IH, IW, IC]
      weight: Tensor[Weight, OC, KD, KH, KW, IC]
    results:
      output: Tensor[Out, N, OD, OH, OW, OC]
    example: |
      !input = !spirv.arm.tensor<1x5x5x5x3xf32>
      !weight = !spirv.arm.tensor<8x3x3x3x3xf32>
      !bias = !spirv.arm.tensor<8xf32>
      !zp = !spirv.arm.tensor<1xf32>
      !output = !spirv.arm.tensor<1x3x3x3x8xf32>
      spirv.ARM.Graph @g(%input: !input, %weight: !weight, %bias: !bias) -> !output {
        %zp = spirv.Constant dense<0.0> : !zp
        %0 = spirv.Tosa.Conv3D pad = [0, 0, 0, 0, 0, 0], stride = [1, 1, 1], dilation = [1, 1, 1],
          acc_type = <FP32>, local_bound = false,
          %input, %weight, %bias, %zp, %zp : !input, !weight, !bias, !zp, !zp -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  DepthwiseConv2D:
    extends: [Convolution, tosa.DepthwiseConv2D, Filters]
    description: >-
      The weights are laid out as [KH, KW, IC, M]. Filter m of input channel c gives output
      channel c * M + m. The bias has one element per output channel, or one for all. The
      zero points are subtracted before multiplying, and are zero except on i8.
    opcode: 4
    constant_operands: [input_zp, weight_zp]
    operands:
      weight: Tensor[Weight, KH, KW, IC, M]
    example: |
      !input = !spirv.arm.tensor<1x5x5x3xf32>
      !weight = !spirv.arm.tensor<3x3x3x2xf32>
      !bias = !spirv.arm.tensor<6xf32>
      !zp = !spirv.arm.tensor<1xf32>
      !output = !spirv.arm.tensor<1x3x3x6xf32>
      spirv.ARM.Graph @g(%input: !input, %weight: !weight, %bias: !bias) -> !output {
        %zp = spirv.Constant dense<0.0> : !zp
        %0 = spirv.Tosa.DepthwiseConv2D pad = [0, 0, 0, 0], stride = [1, 1], dilation = [1, 1],
          acc_type = <FP32>, local_bound = false,
          %input, %weight, %bias, %zp, %zp : !input, !weight, !bias, !zp, !zp -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  FFT2D:
    extends: [Fourier, tosa.FFT2D]
    description: >-
      The real and imaginary parts come as two tensors and leave as the two members of a
      struct. Height and width are powers of two. `inverse` flips the sign of the exponent;
      neither direction is normalized.
    opcode: 5
    attributes: {inverse: Bool, local_bound: Bool}
    operands:
      input_real: X & Tensor[f32, N, H, W]
      input_imag: X
    results:
      output: Struct[Tensor[f32, N, H, W], Tensor[f32, N, H, W]]
    defaults:
      local_bound: "false"
    example: |
      !t = !spirv.arm.tensor<1x4x4xf32>
      spirv.ARM.Graph @g(%input_real: !t, %input_imag: !t) -> !t {
        %0 = spirv.Tosa.FFT2D inverse = false, local_bound = false,
          %input_real, %input_imag : !t, !t -> !spirv.struct<(!t, !t)>
        %real = spirv.CompositeExtract %0[0 : i32] : !spirv.struct<(!t, !t)>
        spirv.ARM.GraphOutputs %real : !t
      }

  MatMul:
    extends: [Tosa, tosa.MatMul]
    description: >-
      The batch sizes are equal; they do not broadcast. The zero points are subtracted
      before multiplying, and are zero except on i8. Integer and fp8 products come out in a
      wider type.
    opcode: 6
    constant_operands: [A_zp, B_zp]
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
    computes:
      numpy: opgen.evaluate.kernels.matmul(A, B, A_zp, B_zp, element(output))
    implements:
      tosa.Cost:
        macs: N * H * W * C
        parameter_operands: "[A, B]"
    literals:
      B: Tensor[element(A), *sizes]
      A_zp: Tensor[element(A), 1]
      B_zp: Tensor[element(B), 1]
    defaults:
      A_zp: 0
      B_zp: 0
    example: |
      !A = !spirv.arm.tensor<1x2x3xf32>
      !B = !spirv.arm.tensor<1x3x4xf32>
      !zp = !spirv.arm.tensor<1xf32>
      !output = !spirv.arm.tensor<1x2x4xf32>
      spirv.ARM.Graph @g(%A: !A, %B: !B) -> !output {
        %zp = spirv.Constant dense<0.0> : !zp
        %0 = spirv.Tosa.MatMul %A, %B, %zp, %zp : !A, !B, !zp, !zp -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  MaxPool2D:
    extends: [Pool, tosa.MaxPool2D, NanRule]
    description: >-
      `pad` is top, bottom, left, right; each is smaller than the kernel, and padding is
      never chosen. `nan_mode` says whether a NaN wins or is passed over.
    opcode: 7
    attributes: {nan_mode: NanMode}
    overloads: [{T: [i8, i16, TosaFloat, Float8]}]
    example: |
      !in = !spirv.arm.tensor<1x4x4x3xi8>
      !output = !spirv.arm.tensor<1x2x2x3xi8>
      spirv.ARM.Graph @g(%input: !in) -> !output {
        %0 = spirv.Tosa.MaxPool2D kernel = [2, 2], stride = [2, 2], pad = [0, 0, 0, 0],
          nan_mode = <Propagate>, %input : !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  RFFT2D:
    extends: [Fourier, tosa.RFFT2D]
    description: >-
      The spectrum of a real image is symmetric, so only W / 2 + 1 columns are kept. The
      struct holds their real and imaginary parts. Height and width are powers of two.
    opcode: 8
    attributes: {local_bound: Bool}
    results:
      output: Struct[Tensor[f32, N, H, OW], Tensor[f32, N, H, OW]]
    defaults:
      local_bound: "false"
    example: |
      !in = !spirv.arm.tensor<1x4x4xf32>
      !output = !spirv.arm.tensor<1x4x3xf32>
      spirv.ARM.Graph @g(%input_real: !in) -> !output {
        %0 = spirv.Tosa.RFFT2D local_bound = false,
          %input_real : !in -> !spirv.struct<(!output, !output)>
        %real = spirv.CompositeExtract %0[0 : i32] : !spirv.struct<(!output, !output)>
        spirv.ARM.GraphOutputs %real : !output
      }

  TransposeConv2D:
    extends: [Tosa, TransposedWindow, ConvolutionTypes, tosa.TransposeConv2D, Filters]
    description: >-
      Neighbouring pixels land `stride` apart, and overlaps are summed. `out_pad` grows the
      top, bottom, left and right of the output, or crops them if negative. The bias has one
      element per output channel, or one for all. The zero points are subtracted before
      multiplying, and are zero except on i8.
    opcode: 9
    constant_operands: [input_zp, weight_zp]
    example: |
      !input = !spirv.arm.tensor<1x2x2x3xf32>
      !weight = !spirv.arm.tensor<8x2x2x3xf32>
      !bias = !spirv.arm.tensor<8xf32>
      !zp = !spirv.arm.tensor<1xf32>
      !output = !spirv.arm.tensor<1x4x4x8xf32>
      spirv.ARM.Graph @g(%input: !input, %weight: !weight, %bias: !bias) -> !output {
        %zp = spirv.Constant dense<0.0> : !zp
        %0 = spirv.Tosa.TransposeConv2D out_pad = [0, 0, 0, 0], stride = [2, 2], acc_type = <FP32>,
          local_bound = false,
          %input, %weight, %bias, %zp, %zp : !input, !weight, !bias, !zp, !zp -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Clamp:
    extends: [Activation, tosa.Clamp, NanRule]
    description: >-
      The bounds have the element type and are not NaN. ReLU and ReLU6 are written with it.
      A NaN element stays NaN under `Propagate`, and becomes `min_val` under `Ignore`.
    opcode: 10
    attributes:
      min_val: Number[T]
      max_val: Number[T]
      nan_mode: NanMode
    overloads: [{T: [i8, i16]}]
    where:
      # A NaN fails this too.
      - min_val <= max_val
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input: !t) -> !t {
        %0 = spirv.Tosa.Clamp min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = <Propagate>,
          %input : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Erf:
    extends: [Activation, tosa.Erf]
    description: >-
      It runs from -1 to 1, and is the core of GELU. Quantized networks use Table for it.
    opcode: 11
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input: !t) -> !t {
        %0 = spirv.Tosa.Erf %input : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Sigmoid:
    extends: [Activation, tosa.Sigmoid]
    description: >-
      That is 1 / (1 + exp(-x)), which runs from 0 to 1. Quantized networks use Table for
      it.
    opcode: 12
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input: !t) -> !t {
        %0 = spirv.Tosa.Sigmoid %input : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Tanh:
    extends: [Activation, tosa.Tanh]
    description: >-
      It runs from -1 to 1. Quantized networks use Table for it.
    opcode: 13
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input: !t) -> !t {
        %0 = spirv.Tosa.Tanh %input : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Add:
    extends: [Arithmetic, tosa.Add]
    description: >-
      Integers narrower than i32 go through Rescale first, and an integer sum must not
      overflow. The operands have one rank, and a size of 1 stretches to match the other.
    opcode: 14
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.Add %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  ArithmeticRightShift:
    extends: [Bitwise, tosa.ArithmeticRightShift]
    description: >-
      With `round`, the last bit shifted out is added to the result. A count must be from 0
      to one below the width. The operands have one rank, and a size of 1 stretches to match
      the other.
    opcode: 15
    example: |
      !t = !spirv.arm.tensor<4xi32>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.ArithmeticRightShift round = true, %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  BitwiseAnd:
    extends: [Bitwise, tosa.BitwiseAnd]
    description: >-
      For i1, use LogicalAnd. The operands have one rank, and a size of 1 stretches to match
      the other.
    opcode: 16
    example: |
      !t = !spirv.arm.tensor<4xi8>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.BitwiseAnd %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  BitwiseOr:
    extends: [Bitwise, tosa.BitwiseOr]
    description: >-
      For i1, use LogicalOr. The operands have one rank, and a size of 1 stretches to match
      the other.
    opcode: 17
    example: |
      !t = !spirv.arm.tensor<4xi8>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.BitwiseOr %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  BitwiseXor:
    extends: [Bitwise, tosa.BitwiseXor]
    description: >-
      For i1, use LogicalXor. The operands have one rank, and a size of 1 stretches to match
      the other.
    opcode: 18
    example: |
      !t = !spirv.arm.tensor<4xi8>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.BitwiseXor %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  IntDiv:
    extends: [Broadcast, tosa.IntDiv]
    description: >-
      The result is unpredictable if a divisor is zero or a quotient overflows. Floats are
      divided with Reciprocal and Mul. The operands have one rank, and a size of 1 stretches
      to match the other.
    opcode: 19
    overloads: [{T: i32}]
    example: |
      !t = !spirv.arm.tensor<4xi32>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.IntDiv %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  LogicalAnd:
    extends: [Logical, tosa.LogicalAnd]
    description: >-
      For integers, use BitwiseAnd. The operands have one rank, and a size of 1 stretches to
      match the other.
    opcode: 20
    example: |
      !t = !spirv.arm.tensor<4xi1>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.LogicalAnd %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  LogicalLeftShift:
    extends: [Bitwise, tosa.LogicalLeftShift]
    description: >-
      A count must be from 0 to one below the width. The operands have one rank, and a size
      of 1 stretches to match the other.
    opcode: 21
    example: |
      !t = !spirv.arm.tensor<4xi32>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.LogicalLeftShift %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  LogicalRightShift:
    extends: [Bitwise, tosa.LogicalRightShift]
    description: >-
      A count must be from 0 to one below the width. The operands have one rank, and a size
      of 1 stretches to match the other.
    opcode: 22
    example: |
      !t = !spirv.arm.tensor<4xi32>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.LogicalRightShift %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  LogicalOr:
    extends: [Logical, tosa.LogicalOr]
    description: >-
      For integers, use BitwiseOr. The operands have one rank, and a size of 1 stretches to
      match the other.
    opcode: 23
    example: |
      !t = !spirv.arm.tensor<4xi1>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.LogicalOr %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  LogicalXor:
    extends: [Logical, tosa.LogicalXor]
    description: >-
      For integers, use BitwiseXor. The operands have one rank, and a size of 1 stretches to
      match the other.
    opcode: 24
    example: |
      !t = !spirv.arm.tensor<4xi1>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.LogicalXor %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Maximum:
    extends: [Arithmetic, tosa.Maximum, NanRule]
    description: >-
      `nan_mode` says whether a NaN wins or is passed over. The operands have one rank, and
      a size of 1 stretches to match the other.
    opcode: 25
    attributes: {nan_mode: NanMode}
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.Maximum nan_mode = <Propagate>, %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Minimum:
    extends: [Arithmetic, tosa.Minimum, NanRule]
    description: >-
      `nan_mode` says whether a NaN wins or is passed over. The operands have one rank, and
      a size of 1 stretches to match the other.
    opcode: 26
    attributes: {nan_mode: NanMode}
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.Minimum nan_mode = <Propagate>, %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Mul:
    extends: [Broadcast, tosa.Mul]
    description: >-
      Integer products are i32. A product of two i32 is shifted right by `shift` bits, with
      rounding; for other types `shift` should be zero. The operands have one rank, and a
      size of 1 stretches to match the other.
    opcode: 27
    constant_operands: [shift]
    operands:
      shift: Tensor[i8, 1]
    overloads:
      - {T: TosaInteger, Out: i32}
      - {T: f16, Out: f16}
      - {T: bf16, Out: bf16}
      - {T: f32, Out: f32}
    results:
      output: Tensor[Out, *S]
    literals:
      shift: Tensor[i8, 1]
    example: |
      !in = !spirv.arm.tensor<4xi8>
      !shift = !spirv.arm.tensor<1xi8>
      !output = !spirv.arm.tensor<4xi32>
      spirv.ARM.Graph @g(%input1: !in, %input2: !in) -> !output {
        %shift = spirv.Constant dense<0> : !shift
        %0 = spirv.Tosa.Mul %input1, %input2, %shift : !in, !in, !shift -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Pow:
    extends: [Broadcast, tosa.Pow]
    description: >-
      The result is unpredictable for a negative base, for zero to a power that is not
      positive, and for operands that are not finite. The operands have one rank, and a size
      of 1 stretches to match the other.
    opcode: 28
    overloads: [{T: TosaFloat}]
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.Pow %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Sub:
    extends: [Arithmetic, tosa.Sub]
    description: >-
      An integer difference must not overflow. The operands have one rank, and a size of 1
      stretches to match the other.
    opcode: 29
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t, %input2: !t) -> !t {
        %0 = spirv.Tosa.Sub %input1, %input2 : !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Table:
    extends: [AnyRank, tosa.Table]
    description: >-
      An i8 picks one of 256 entries, with -128 as the first. An i16 picks one of 512
      intervals by its top 9 bits and interpolates by the other 7, so the i32 result has 7
      fraction bits.
    opcode: 30
    constant_operands: [table]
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
    literals:
      table: Tensor[element(input1), *sizes]
    example: |
      !input1 = !spirv.arm.tensor<4xi8>
      !table = !spirv.arm.tensor<256xi8>
      spirv.ARM.Graph @g(%input1: !input1) -> !input1 {
        %table = spirv.ARM.GraphConstant id = 0 : !table
        %0 = spirv.Tosa.Table %input1, %table : !input1, !table -> !input1
        spirv.ARM.GraphOutputs %0 : !input1
      }

  Abs:
    extends: [Unary, tosa.Abs]
    description: >-
      The most negative i32 has no magnitude of its type, so its result is unpredictable.
    opcode: 31
    overloads: [{T: [i32, TosaFloat]}]
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Abs %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  BitwiseNot:
    extends: [Unary, tosa.BitwiseNot]
    description: >-
      For i1, use LogicalNot.
    opcode: 32
    overloads: [{T: TosaInteger}]
    example: |
      !t = !spirv.arm.tensor<4xi8>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.BitwiseNot %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Ceil:
    extends: [FloatUnary, tosa.Ceil]
    description: >-
      The result is still a float; Cast makes it an integer.
    opcode: 33
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Ceil %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Clz:
    extends: [Unary, tosa.Clz]
    description: >-
      Zero gives 32, and a negative number gives 0.
    opcode: 34
    overloads: [{T: i32}]
    example: |
      !t = !spirv.arm.tensor<4xi32>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Clz %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Cos:
    extends: [FloatUnary, tosa.Cos]
    description: >-
      Angles are in radians. An infinity gives NaN.
    opcode: 35
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Cos %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Exp:
    extends: [FloatUnary, tosa.Exp]
    description: >-
      Minus infinity gives zero. Quantized networks use Table for it.
    opcode: 36
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Exp %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Floor:
    extends: [FloatUnary, tosa.Floor]
    description: >-
      The result is still a float; Cast makes it an integer.
    opcode: 37
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Floor %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Log:
    extends: [FloatUnary, tosa.Log]
    description: >-
      Zero gives minus infinity, and a negative number gives NaN.
    opcode: 38
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Log %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  LogicalNot:
    extends: [Unary, tosa.LogicalNot]
    description: >-
      For integers, use BitwiseNot.
    opcode: 39
    overloads: [{T: i1}]
    example: |
      !t = !spirv.arm.tensor<4xi1>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.LogicalNot %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Negate:
    extends: [Unary, tosa.Negate]
    description: >-
      An integer becomes `output_zp - (x - input1_zp)`, clamped to its type. The zero points
      are zero except on i8.
    opcode: 40
    constant_operands: [input1_zp, output_zp]
    operands:
      input1_zp: Tensor[T, 1]
      output_zp: Tensor[T, 1]
    overloads: [{T: [TosaInteger, TosaFloat]}]
    where:
      - T == i8 or is_zero(input1_zp)
      - T == i8 or is_zero(output_zp)
    literals:
      input1_zp: Tensor[element(input1), 1]
      output_zp: Tensor[element(input1), 1]
    example: |
      !input1 = !spirv.arm.tensor<4xi8>
      !zp = !spirv.arm.tensor<1xi8>
      spirv.ARM.Graph @g(%input1: !input1) -> !input1 {
        %input1_zp = spirv.Constant dense<-3> : !zp
        %output_zp = spirv.Constant dense<3> : !zp
        %0 = spirv.Tosa.Negate %input1, %input1_zp, %output_zp : !input1, !zp, !zp -> !input1
        spirv.ARM.GraphOutputs %0 : !input1
      }

  Reciprocal:
    extends: [FloatUnary, tosa.Reciprocal]
    description: >-
      A zero gives an infinity of its sign. With Mul, it is how floats are divided.
    opcode: 41
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Reciprocal %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Rsqrt:
    extends: [FloatUnary, tosa.Rsqrt]
    description: >-
      A negative number gives NaN. Normalization layers use it on the variance.
    opcode: 42
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Rsqrt %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Sin:
    extends: [FloatUnary, tosa.Sin]
    description: >-
      Angles are in radians. An infinity gives NaN.
    opcode: 43
    example: |
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Sin %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Select:
    extends: [AnyRank, tosa.Select]
    description: >-
      All three operands have one rank, and a size of 1 stretches to match the others.
    opcode: 44
    operands:
      condition: Tensor[i1, *S1]
      true_value: Tensor[T, *S2]
      false_value: Tensor[T, *S3]
    overloads: [{T: [i1, TosaInteger, TosaFloat]}]
    results:
      output: Tensor[T, *S]
    computes: true_value if condition else false_value
    example: |
      !condition = !spirv.arm.tensor<4xi1>
      !t = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%condition: !condition, %true_value: !t, %false_value: !t) -> !t {
        %0 = spirv.Tosa.Select %condition, %true_value, %false_value : !condition, !t, !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Equal:
    extends: [Comparison, tosa.Equal]
    description: >-
      A NaN equals nothing, and the two zeros are equal. The operands have one rank, and a
      size of 1 stretches to match the other.
    opcode: 45
    example: |
      !in = !spirv.arm.tensor<4xf32>
      !output = !spirv.arm.tensor<4xi1>
      spirv.ARM.Graph @g(%input1: !in, %input2: !in) -> !output {
        %0 = spirv.Tosa.Equal %input1, %input2 : !in, !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Greater:
    extends: [Comparison, tosa.Greater]
    description: >-
      A NaN makes it false. Swap the operands for less-than. The operands have one rank, and
      a size of 1 stretches to match the other.
    opcode: 46
    example: |
      !in = !spirv.arm.tensor<4xf32>
      !output = !spirv.arm.tensor<4xi1>
      spirv.ARM.Graph @g(%input1: !in, %input2: !in) -> !output {
        %0 = spirv.Tosa.Greater %input1, %input2 : !in, !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  GreaterEqual:
    extends: [Comparison, tosa.GreaterEqual]
    description: >-
      A NaN makes it false. Swap the operands for less-or-equal. The operands have one rank,
      and a size of 1 stretches to match the other.
    opcode: 47
    example: |
      !in = !spirv.arm.tensor<4xf32>
      !output = !spirv.arm.tensor<4xi1>
      spirv.ARM.Graph @g(%input1: !in, %input2: !in) -> !output {
        %0 = spirv.Tosa.GreaterEqual %input1, %input2 : !in, !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  ReduceAll:
    extends: [Reduction, tosa.ReduceAll]
    description: >-
      The axis stays in the shape, with size 1.
    opcode: 48
    overloads: [{T: i1}]
    example: |
      !in = !spirv.arm.tensor<2x3xi1>
      !output = !spirv.arm.tensor<2x1xi1>
      spirv.ARM.Graph @g(%input: !in) -> !output {
        %0 = spirv.Tosa.ReduceAll axis = 1, %input : !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  ReduceAny:
    extends: [Reduction, tosa.ReduceAny]
    description: >-
      The axis stays in the shape, with size 1.
    opcode: 49
    overloads: [{T: i1}]
    example: |
      !in = !spirv.arm.tensor<2x3xi1>
      !output = !spirv.arm.tensor<2x1xi1>
      spirv.ARM.Graph @g(%input: !in) -> !output {
        %0 = spirv.Tosa.ReduceAny axis = 1, %input : !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  ReduceMax:
    extends: [Reduction, tosa.ReduceMax, NanRule]
    description: >-
      The axis stays in the shape, with size 1. `nan_mode` says whether a NaN wins or is
      passed over.
    opcode: 50
    attributes: {nan_mode: NanMode}
    overloads: [{T: [TosaInteger, TosaFloat]}]
    example: |
      !in = !spirv.arm.tensor<2x3xf32>
      !output = !spirv.arm.tensor<2x1xf32>
      spirv.ARM.Graph @g(%input: !in) -> !output {
        %0 = spirv.Tosa.ReduceMax axis = 1, nan_mode = <Propagate>, %input : !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  ReduceMin:
    extends: [Reduction, tosa.ReduceMin, NanRule]
    description: >-
      The axis stays in the shape, with size 1. `nan_mode` says whether a NaN wins or is
      passed over.
    opcode: 51
    attributes: {nan_mode: NanMode}
    overloads: [{T: [TosaInteger, TosaFloat]}]
    example: |
      !in = !spirv.arm.tensor<2x3xf32>
      !output = !spirv.arm.tensor<2x1xf32>
      spirv.ARM.Graph @g(%input: !in) -> !output {
        %0 = spirv.Tosa.ReduceMin axis = 1, nan_mode = <Propagate>, %input : !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  ReduceProduct:
    extends: [Reduction, tosa.ReduceProduct]
    description: >-
      The axis stays in the shape, with size 1.
    opcode: 52
    overloads: [{T: TosaFloat}]
    example: |
      !in = !spirv.arm.tensor<2x3xf32>
      !output = !spirv.arm.tensor<2x1xf32>
      spirv.ARM.Graph @g(%input: !in) -> !output {
        %0 = spirv.Tosa.ReduceProduct axis = 1, %input : !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  ReduceSum:
    extends: [Reduction, tosa.ReduceSum]
    description: >-
      The axis stays in the shape, with size 1. An integer sum must not overflow.
    opcode: 53
    overloads: [{T: [i32, TosaFloat]}]
    example: |
      !in = !spirv.arm.tensor<2x3xf32>
      !output = !spirv.arm.tensor<2x1xf32>
      spirv.ARM.Graph @g(%input: !in) -> !output {
        %0 = spirv.Tosa.ReduceSum axis = 1, %input : !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Concat:
    extends: [AnyRank, tosa.Concat]
    description: >-
      There is at least one. They have the same rank, and the same sizes on every other
      axis.
    opcode: 54
    operands:
      input1: Variadic[Tensor[T, *_]]
    overloads: [{T: TosaElement}]
    results:
      output: Tensor[T, *S]
    example: |
      !input1 = !spirv.arm.tensor<2xi8>
      !input2 = !spirv.arm.tensor<3xi8>
      !output = !spirv.arm.tensor<5xi8>
      spirv.ARM.Graph @g(%input1: !input1, %input2: !input2) -> !output {
        %0 = spirv.Tosa.Concat axis = 0, %input1, %input2 : !input1, !input2 -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Pad:
    extends: [Layout, tosa.Pad]
    description: >-
      `padding` holds two counts for each axis in turn: before, then after. None is
      negative. A builder infers the result's sizes when it is an inline constant.
    opcode: 55
    constant_operands: [padding, pad_const]
    operands:
      padding: Static & Tensor[i32, 2 * len(S)]
      pad_const: Tensor[T, 1]
    where:
      - min(P) >= 0
    results:
      output: Tensor[T, *R]
    literals:
      padding: Tensor[i32, sizes[0]]
      pad_const: Tensor[element(input1), 1]
    example: |
      !input1 = !spirv.arm.tensor<4xi8>
      !padding = !spirv.arm.tensor<2xi32>
      !pad_const = !spirv.arm.tensor<1xi8>
      !output = !spirv.arm.tensor<7xi8>
      spirv.ARM.Graph @g(%input1: !input1) -> !output {
        %padding = spirv.Constant dense<[1, 2]> : !padding
        %pad_const = spirv.Constant dense<0> : !pad_const
        %0 = spirv.Tosa.Pad %input1, %padding, %pad_const : !input1, !padding, !pad_const -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Reshape:
    extends: [Layout, tosa.Reshape]
    description: >-
      They keep their row-major order. Both tensors are static, and `shape` lists every
      size: -1 is not a wildcard.
    opcode: 56
    constant_operands: [shape]
    operands:
      input1: Static & Tensor[T, *S]
      shape: Static & Tensor[i32, rank]
    where:
      - rank <= 6
    results:
      output: Tensor[T, *constant(shape)] & Static
    literals:
      shape: Tensor[i32, sizes[0]]
    example: |
      !input1 = !spirv.arm.tensor<6xi8>
      !shape = !spirv.arm.tensor<2xi32>
      !output = !spirv.arm.tensor<2x3xi8>
      spirv.ARM.Graph @g(%input1: !input1) -> !output {
        %shape = spirv.Constant dense<[2, 3]> : !shape
        %0 = spirv.Tosa.Reshape %input1, %shape : !input1, !shape -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Reverse:
    extends: [Layout, tosa.Reverse]
    description: >-
      The last element on that axis comes first, and the type is unchanged.
    opcode: 57
    operands:
      input1: X & Tensor[T, *S]
    results: {output: X}
    example: |
      !t = !spirv.arm.tensor<4xi8>
      spirv.ARM.Graph @g(%input1: !t) -> !t {
        %0 = spirv.Tosa.Reverse axis = 0, %input1 : !t -> !t
        spirv.ARM.GraphOutputs %0 : !t
      }

  Slice:
    extends: [Layout, tosa.Slice]
    description: >-
      `start` and `size` have an entry for each axis. The box is not empty and lies wholly
      within the input. A builder infers the result's sizes when `size` is an inline
      constant.
    opcode: 58
    constant_operands: [start, size]
    operands:
      start: Static & Tensor[i32, len(S)]
      size: Static & Tensor[i32, len(S)]
    where:
      - min(first) >= 0
      - min(R) >= 1
      - check: all(at + count <= whole for at, count, whole in zip(first, R, S))
        message: the slice must end within the input
    results:
      output: Tensor[T, *R]
    literals:
      start: Tensor[i32, sizes[0]]
      size: Tensor[i32, sizes[0]]
    example: |
      !input1 = !spirv.arm.tensor<8xi8>
      !start = !spirv.arm.tensor<1xi32>
      !output = !spirv.arm.tensor<3xi8>
      spirv.ARM.Graph @g(%input1: !input1) -> !output {
        %start = spirv.Constant dense<2> : !start
        %size = spirv.Constant dense<3> : !start
        %0 = spirv.Tosa.Slice %input1, %start, %size : !input1, !start, !start -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Tile:
    extends: [Layout, tosa.Tile]
    description: >-
      `multiples` says how many copies each axis gets. A builder infers the result's sizes
      when it is an inline constant.
    opcode: 59
    constant_operands: [multiples]
    operands:
      multiples: Static & Tensor[i32, len(S)]
    where:
      - min(M) >= 1
    results:
      output: Tensor[T, *R]
    literals:
      multiples: Tensor[i32, sizes[0]]
    example: |
      !input1 = !spirv.arm.tensor<2xi8>
      !multiples = !spirv.arm.tensor<1xi32>
      !output = !spirv.arm.tensor<6xi8>
      spirv.ARM.Graph @g(%input1: !input1) -> !output {
        %multiples = spirv.Constant dense<3> : !multiples
        %0 = spirv.Tosa.Tile %input1, %multiples : !input1, !multiples -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Transpose:
    extends: [Layout, tosa.Transpose]
    description: >-
      Axis i of the output is axis `perms[i]` of the input. Both tensors are static.
    opcode: 60
    attributes: {perms: Ints}
    operands:
      input1: Static & Tensor[T, *S]
    results:
      output: Tensor[T, *R] & Static
    example: |
      !in = !spirv.arm.tensor<2x3xi8>
      !output = !spirv.arm.tensor<3x2xi8>
      spirv.ARM.Graph @g(%input1: !in) -> !output {
        %0 = spirv.Tosa.Transpose perms = [1, 0], %input1 : !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Gather:
    extends: [Tosa, tosa.Gather]
    description: >-
      `output[n, w]` is the row `values[n, indices[n, w]]`. An index may repeat, but one out
      of range makes the result unpredictable.
    opcode: 61
    operands:
      values: Tensor[T, N, _, C]
      indices: Tensor[i32, N, W]
    overloads: [{T: [TosaInteger, TosaFloat, Float8]}]
    results:
      output: Tensor[T, N, W, C]
    example: |
      !values = !spirv.arm.tensor<1x8x4xf32>
      !indices = !spirv.arm.tensor<1x2xi32>
      !output = !spirv.arm.tensor<1x2x4xf32>
      spirv.ARM.Graph @g(%values: !values, %indices: !indices) -> !output {
        %0 = spirv.Tosa.Gather %values, %indices : !values, !indices -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Scatter:
    extends: [Tosa, tosa.Scatter]
    description: >-
      The row `input[n, w]` goes to `values_out[n, indices[n, w]]`. An index that is out of
      range, or that repeats within a batch, makes the result unpredictable.
    opcode: 62
    operands:
      values_in: X & Tensor[T, N, _, C]
      indices: Tensor[i32, N, W]
      input: Tensor[T, N, W, C]
    overloads: [{T: [TosaInteger, TosaFloat, Float8]}]
    results: {values_out: X}
    example: |
      !values_in = !spirv.arm.tensor<1x8x4xf32>
      !indices = !spirv.arm.tensor<1x2xi32>
      !input = !spirv.arm.tensor<1x2x4xf32>
      spirv.ARM.Graph @g(%values_in: !values_in, %indices: !indices, %input: !input) -> !values_in {
        %0 = spirv.Tosa.Scatter %values_in, %indices, %input : !values_in, !indices, !input -> !values_in
        spirv.ARM.GraphOutputs %0 : !values_in
      }

  Resize:
    extends: [Tosa, tosa.Resize]
    description: >-
      `scale` holds a numerator and a denominator for the height, then for the width.
      `offset` places the first sample and `border` the last, in steps of one pixel over the
      numerator. Bilinear results on integers come in a wider type, multiplied by both
      numerators.
    opcode: 63
    constant_operands: [scale, offset, border]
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
    let:
      is_bilinear: mode == "Bilinear"
    literals:
      scale: Tensor[i32, 4]
      offset: Tensor[i32, 2]
      border: Tensor[i32, 2]
    example: |
      !input = !spirv.arm.tensor<1x2x2x3xi8>
      !scale = !spirv.arm.tensor<4xi32>
      !offset = !spirv.arm.tensor<2xi32>
      !output = !spirv.arm.tensor<1x4x4x3xi8>
      spirv.ARM.Graph @g(%input: !input) -> !output {
        %scale = spirv.Constant dense<[2, 1, 2, 1]> : !scale
        %offset = spirv.Constant dense<0> : !offset
        %border = spirv.Constant dense<1> : !offset
        %0 = spirv.Tosa.Resize mode = <NearestNeighbor>,
          %input, %scale, %offset, %border : !input, !scale, !offset, !offset -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Cast:
    extends: [AnyRank, tosa.Cast]
    description: >-
      A float rounds to the nearest integer and is clamped to its range. A narrower integer
      keeps the low bits, and i1 is true for anything but zero. Builders take the result's
      type as `element_type`.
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
    example: |
      !in = !spirv.arm.tensor<4xi8>
      !output = !spirv.arm.tensor<4xf32>
      spirv.ARM.Graph @g(%input: !in) -> !output {
        %0 = spirv.Tosa.Cast %input : !in -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }

  Rescale:
    extends: [AnyRank, tosa.Rescale]
    description: >-
      It subtracts `input_zp`, multiplies by `multiplier / 2 ** shift` with rounding, adds
      `output_zp` and clamps. With `per_channel` there is a multiplier and a shift for each
      position on the last axis. `scale32` chooses i32 multipliers over i16, and the two
      unsigned flags say how a side's bits are read. Builders take the result's type as
      `element_type`.
    opcode: 65
    constant_operands: [multiplier, shift, input_zp, output_zp]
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
    let:
      rounds_twice: rounding_mode == "DoubleRound"
      is_inexact: rounding_mode == "InexactRound"
    literals:
      multiplier: Tensor[i32 if scale32 else i16, *sizes]
      shift: Tensor[i8, *sizes]
      input_zp: {type: "Tensor[element(input), 1]", unsigned: input_unsigned}
      output_zp: {type: "Tensor[element_type, 1]", unsigned: output_unsigned}
    defaults:
      rounding_mode: SingleRound
    example: |
      !input = !spirv.arm.tensor<4xi32>
      !multiplier = !spirv.arm.tensor<1xi32>
      !shift = !spirv.arm.tensor<1xi8>
      !output = !spirv.arm.tensor<4xi8>
      spirv.ARM.Graph @g(%input: !input) -> !output {
        %multiplier = spirv.Constant dense<1073741824> : !multiplier
        %shift = spirv.Constant dense<31> : !shift
        %input_zp = spirv.Constant dense<0> : !multiplier
        %output_zp = spirv.Constant dense<-128> : !shift
        %0 = spirv.Tosa.Rescale scale32 = true, rounding_mode = <SingleRound>, per_channel = false,
          input_unsigned = false, output_unsigned = false,
          %input, %multiplier, %shift, %input_zp, %output_zp : !input, !multiplier, !shift, !multiplier, !shift -> !output
        spirv.ARM.GraphOutputs %0 : !output
      }
