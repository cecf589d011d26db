opgen: 1
dialect: tosa
summary: What each of TOSA's 66 operators is, in `tosa` and in `spirv.Tosa` alike.

# Each dialect spells enums its own way, and so binds `ignores_nan`, `is_bilinear`,
# `rounds_twice`, `is_inexact` and the accumulator's type `Acc`. Under `computes`, a `where`
# marks what TOSA calls unpredictable.
bases:
  ArgMax:
    extends: SearchShape
    summary: The position of the largest element along an axis.
    computes:
      numpy: opgen.evaluate.kernels.argmax(input, axis, ignores_nan)

  AvgPool2D:
    extends: Pool2DShape
    summary: The mean of each window of an NHWC image.
    computes:
      numpy: >-
        opgen.evaluate.kernels.average_pool(
        input, input_zp, output_zp, kernel, stride, pad, Acc)
    defaults:
      pad: "[0, 0, 0, 0]"
      input_zp: 0
      output_zp: 0

  Conv2D:
    extends: [Conv2DShape, Strided, ConvolutionCost]
    summary: Convolves an NHWC image with a bank of filters.
    computes:
      numpy: >-
        opgen.evaluate.kernels.convolve(
        input, weight, bias, input_zp, weight_zp, pad, stride, dilation, Acc, element(output))
    defaults:
      pad: "[0, 0, 0, 0]"
      stride: "[1, 1]"
      dilation: "[1, 1]"
      input_zp: 0
      weight_zp: 0

  Conv3D:
    extends: [Conv3DShape, Strided, ConvolutionCost]
    summary: Convolves an NDHWC volume with a bank of filters.
    computes:
      numpy: >-
        opgen.evaluate.kernels.convolve(
        input, weight, bias, input_zp, weight_zp, pad, stride, dilation, Acc, element(output))
    defaults:
      pad: "[0, 0, 0, 0, 0, 0]"
      stride: "[1, 1, 1]"
      dilation: "[1, 1, 1]"
      input_zp: 0
      weight_zp: 0

  DepthwiseConv2D:
    extends: [DepthwiseConv2DShape, Strided, DepthwiseCost]
    summary: Convolves each channel of an NHWC image with filters of its own.
    computes:
      numpy: >-
        opgen.evaluate.kernels.convolve_depthwise(
        input, weight, bias, input_zp, weight_zp, pad, stride, dilation, Acc, element(output))
    defaults:
      pad: "[0, 0, 0, 0]"
      stride: "[1, 1]"
      dilation: "[1, 1]"
      input_zp: 0
      weight_zp: 0

  FFT2D:
    extends: FourierShape
    summary: The Fourier transform of a batch of complex images.
    computes:
      numpy: opgen.evaluate.kernels.fft(input_real, input_imag, inverse)

  MatMul:
    summary: Multiplies two batches of matrices, pair by pair.

  MaxPool2D:
    extends: Pool2DShape
    summary: The largest element of each window of an NHWC image.
    computes:
      numpy: opgen.evaluate.kernels.max_pool(input, kernel, stride, pad, ignores_nan)
    defaults:
      pad: "[0, 0, 0, 0]"

  RFFT2D:
    extends: RFFT2DShape
    summary: The Fourier transform of a batch of real images.
    computes:
      numpy: opgen.evaluate.kernels.real_fft(input_real)

  TransposeConv2D:
    extends: [TransposeConv2DShape, Strided, TransposedCost]
    summary: Enlarges an NHWC image by spreading each pixel through a bank of filters.
    computes:
      numpy: >-
        opgen.evaluate.kernels.convolve_transposed(
        input, weight, bias, input_zp, weight_zp, out_pad, stride, Acc, element(output))
    defaults:
      out_pad: "[0, 0, 0, 0]"
      stride: "[1, 1]"
      input_zp: 0
      weight_zp: 0

  Clamp:
    summary: Limits each element to a range.
    computes: >-
      minimum_number(maximum_number(input, min_val), max_val) if ignores_nan
      else min(max(input, min_val), max_val)

  Erf:
    summary: The Gauss error function of each element.
    computes: erf(input)

  Sigmoid:
    summary: The logistic function of each element.
    computes: 1 / (1 + exp(-input))

  Tanh:
    summary: The hyperbolic tangent of each element.
    computes: tanh(input)

  Add:
    extends: [BroadcastShape, ElementwiseCost]
    summary: Adds two tensors, element by element.
    traits: [commutative]
    computes:
      let:
        exact: input1 + input2
      where:
        - T in AnyFloat or fits(exact, T)
      result: exact

  ArithmeticRightShift:
    extends: BroadcastShape
    summary: Shifts each element right, filling with its sign bit.
    attributes: {round: Bool}
    computes:
      where:
        - 0 <= input2 < width(T)
      result: (input1 + ((1 << input2) >> 1) if round else input1) >> input2

  BitwiseAnd:
    extends: BroadcastShape
    summary: The bitwise and of two integer tensors.
    traits: [commutative]
    computes: input1 & input2

  BitwiseOr:
    extends: BroadcastShape
    summary: The bitwise or of two integer tensors.
    traits: [commutative]
    computes: input1 | input2

  BitwiseXor:
    extends: BroadcastShape
    summary: The bitwise exclusive or of two integer tensors.
    traits: [commutative]
    computes: input1 ^ input2

  IntDiv:
    extends: BroadcastShape
    summary: Divides signed integers, rounding toward zero.
    computes:
      let:
        exact: trunc_div(input1, input2)
      where:
        - fits(exact, T)
      result: exact

  LogicalAnd:
    extends: BroadcastShape
    summary: True where both operands are true.
    traits: [commutative]
    computes: input1 and input2

  LogicalLeftShift:
    extends: BroadcastShape
    summary: Shifts each element left, filling with zeros.
    computes:
      where:
        - 0 <= input2 < width(T)
      result: input1 << input2

  LogicalRightShift:
    extends: BroadcastShape
    summary: Shifts each element right, filling with zeros.
    computes:
      where:
        - 0 <= input2 < width(T)
      result: unsigned(input1) >> input2

  LogicalOr:
    extends: BroadcastShape
    summary: True where either operand is true.
    traits: [commutative]
    computes: input1 or input2

  LogicalXor:
    extends: BroadcastShape
    summary: True where the operands differ.
    traits: [commutative]
    computes: input1 != input2

  Maximum:
    extends: BroadcastShape
    summary: The larger of each pair of elements.
    computes: maximum_number(input1, input2) if ignores_nan else max(input1, input2)

  Minimum:
    extends: BroadcastShape
    summary: The smaller of each pair of elements.
    computes: minimum_number(input1, input2) if ignores_nan else min(input1, input2)

  Mul:
    extends: [BroadcastShape, ElementwiseCost]
    summary: Multiplies two tensors, element by element.
    computes:
      let:
        exact: input1 * input2
        scaled: exact if T in AnyFloat else (exact + ((1 << shift) >> 1)) >> shift
      where:
        - shift == 0 or T == i32 and 0 < shift < 64 and fits(scaled, output)
      result: scaled
    defaults:
      shift: 0

  Pow:
    extends: BroadcastShape
    summary: Raises each element of `input1` to the power in `input2`.
    computes:
      where:
        - input1 > 0 or input1 == 0 and input2 > 0
        - not (is_inf(input1) or is_inf(input2) or is_nan(input2))
      result: pow(input1, input2)

  Sub:
    extends: [BroadcastShape, ElementwiseCost]
    summary: Subtracts `input2` from `input1`, element by element.
    computes:
      let:
        exact: input1 - input2
      where:
        - T in AnyFloat or fits(exact, T)
      result: exact

  Table:
    summary: Looks each element up in a table.
    computes:
      numpy: opgen.evaluate.kernels.look_up(input1, table)

  Abs:
    summary: The magnitude of each element.
    computes:
      let:
        exact: abs(input1)
      where:
        - T in AnyFloat or fits(exact, T)
      result: exact

  BitwiseNot:
    summary: Flips every bit of each element.
    computes: ~input1

  Ceil:
    summary: Rounds each element up to a whole number.
    computes: ceil(input1)

  Clz:
    summary: Counts the zeros above the highest set bit of each element.
    computes: leading_zeros(input1)

  Cos:
    summary: The cosine of each element.
    computes: cos(input1)

  Exp:
    summary: Raises e to the power of each element.
    computes: exp(input1)

  Floor:
    summary: Rounds each element down to a whole number.
    computes: floor(input1)

  Log:
    summary: The natural logarithm of each element.
    computes: log(input1)

  LogicalNot:
    summary: True where the operand is false.
    computes: not input1

  Negate:
    summary: Flips the sign of each element.
    computes:
      let:
        most: (1 << (width(T) - 1)) - 1
      where:
        - T != i32 or fits(-input1, T)
      result: >-
        -input1 if T in AnyFloat
        else min(max(input1_zp - input1 + output_zp, -most - 1), most)
    defaults:
      input1_zp: 0
      output_zp: 0

  Reciprocal:
    summary: One divided by each element.
    computes: 1 / input1

  Rsqrt:
    summary: One divided by the square root of each element.
    computes: 1 / sqrt(input1)

  Sin:
    summary: The sine of each element.
    computes: sin(input1)

  Select:
    extends: SelectShape
    summary: Takes each element from one of two tensors, by a condition.

  Equal:
    extends: BroadcastShape
    summary: True where two elements are equal.
    traits: [commutative]
    computes: input1 == input2

  Greater:
    extends: BroadcastShape
    summary: True where `input1` is above `input2`.
    computes: input1 > input2

  GreaterEqual:
    extends: BroadcastShape
    summary: True where `input1` is not below `input2`.
    computes: input1 >= input2

  ReduceAll:
    extends: ReductionShape
    summary: Whether all the elements along an axis are true.
    computes:
      numpy: opgen.evaluate.kernels.reduce(input, axis, "all", element(output))

  ReduceAny:
    extends: ReductionShape
    summary: Whether any element along an axis is true.
    computes:
      numpy: opgen.evaluate.kernels.reduce(input, axis, "any", element(output))

  ReduceMax:
    extends: ReductionShape
    summary: The largest element along an axis.
    computes:
      numpy: opgen.evaluate.kernels.reduce_extreme(input, axis, "max", ignores_nan)

  ReduceMin:
    extends: ReductionShape
    summary: The smallest element along an axis.
    computes:
      numpy: opgen.evaluate.kernels.reduce_extreme(input, axis, "min", ignores_nan)

  ReduceProduct:
    extends: ReductionShape
    summary: The product of the elements along an axis.
    computes:
      numpy: opgen.evaluate.kernels.reduce(input, axis, "product", element(output))

  ReduceSum:
    extends: ReductionShape
    summary: The sum of the elements along an axis.
    computes:
      numpy: opgen.evaluate.kernels.reduce(input, axis, "sum", element(output))

  Concat:
    extends: ConcatShape
    summary: Joins tensors end to end along an axis.
    computes:
      numpy: opgen.evaluate.kernels.concat(input1, axis)

  Pad:
    extends: PadShape
    summary: Surrounds a tensor with a border of one value.
    computes:
      numpy: opgen.evaluate.kernels.pad(input1, padding, pad_const)
    defaults:
      pad_const: 0

  Reshape:
    extends: ReshapeShape
    summary: Gives the same elements another shape.
    computes:
      numpy: opgen.evaluate.kernels.reshape(input1, shape)

  Reverse:
    extends: AlongAxis
    summary: Mirrors a tensor along an axis.
    computes:
      numpy: opgen.evaluate.kernels.reverse(input1, axis)

  Slice:
    extends: SliceShape
    summary: Cuts a box out of a tensor.
    computes:
      numpy: opgen.evaluate.kernels.slice_of(input1, start, size)

  Tile:
    extends: TileShape
    summary: Repeats a whole tensor along each axis.
    computes:
      numpy: opgen.evaluate.kernels.tile(input1, multiples)

  Transpose:
    extends: TransposeShape
    summary: Reorders the axes of a tensor.
    computes:
      numpy: opgen.evaluate.kernels.transpose(input1, perms)

  Gather:
    extends: EmbeddingCost
    summary: Picks rows out of each batch by their indices.
    computes:
      numpy: opgen.evaluate.kernels.gather(values, indices)

  Scatter:
    summary: Copies a tensor, with the rows at some indices replaced.
    computes:
      numpy: opgen.evaluate.kernels.scatter(values_in, indices, input)

  Resize:
    extends: ResizeShape
    summary: Resamples an NHWC image to another height and width.
    computes:
      numpy: opgen.evaluate.kernels.resize(input, scale, offset, border, is_bilinear)
    defaults:
      offset: 0
      border: 0

  Cast:
    summary: Converts each element to another type.
    computes:
      let:
        source: input
        least: 0 if Out in UnsignedInteger else -(1 << (width(Out) - 1))
        most: least + (1 << width(Out)) - 1
      # A float saturates, and an integer wraps.
      result: >-
        source != 0 if Out == i1
        else source if T not in AnyFloat or Out in AnyFloat
        else most if source >= most else least if source <= least else rounded(source, Out)

  Rescale:
    extends: RescaleShape
    summary: Moves quantized integers to another scale and zero point.
    computes:
      let:
        value: unsigned(input) - unsigned(input_zp) if input_unsigned else input - input_zp
        half: 1 << (shift - 1)
        # Rounding twice moves the product away from zero by half of its 31st bit.
        nudge: (shift > 31) << 30
        rounding: half + nudge - (value < 0) * (2 * nudge) if rounds_twice else half
        # TOSA leaves inexact rounding open. Its reference model multiplies in f32.
        scaled: >-
          signed(round_even(
          rounded(rounded(value, f32) * rounded(multiplier, f32), f32) / (2 * half)), i64)
          if is_inexact else (value * multiplier + rounding) >> shift
        zero: unsigned(output_zp) if output_unsigned else output_zp
        least: 0 if output_unsigned else -(1 << (width(output) - 1))
        most: least + (1 << width(output)) - 1
      where:
        - multiplier >= 0 and 2 <= shift <= 62
        - -half <= value < half if scale32 else fits(scaled, i32) and fits(scaled + zero, i32)
      result: min(max(scaled + zero, least), most)
    defaults:
      input_zp: 0
      output_zp: 0
      scale32: "true"
      per_channel: shape(multiplier)[0] != 1
      input_unsigned: "false"
      output_unsigned: "false"
    class_methods: [multiplier_and_shift]
