opgen: 1
dialect: tosa
summary: What each of TOSA's 66 operators is, in `tosa` and in `spirv.Tosa` alike.

bases:
  ArgMax:
    extends: SearchShape
    summary: The position of the largest element along an axis.

  AvgPool2D:
    extends: Pool2DShape
    summary: The mean of each window of an NHWC image.

  Conv2D:
    extends: [Conv2DShape, Strided]
    summary: Convolves an NHWC image with a bank of filters.

  Conv3D:
    extends: [Conv3DShape, Strided]
    summary: Convolves an NDHWC volume with a bank of filters.

  DepthwiseConv2D:
    extends: [DepthwiseConv2DShape, Strided]
    summary: Convolves each channel of an NHWC image with filters of its own.

  FFT2D:
    extends: FourierShape
    summary: The Fourier transform of a batch of complex images.

  MatMul:
    summary: Multiplies two batches of matrices, pair by pair.

  MaxPool2D:
    extends: Pool2DShape
    summary: The largest element of each window of an NHWC image.

  RFFT2D:
    extends: RFFT2DShape
    summary: The Fourier transform of a batch of real images.

  TransposeConv2D:
    extends: [TransposeConv2DShape, Strided]
    summary: Enlarges an NHWC image by spreading each pixel through a bank of filters.

  Clamp:
    summary: Limits each element to a range.

  Erf:
    summary: The Gauss error function of each element.

  Sigmoid:
    summary: The logistic function of each element.

  Tanh:
    summary: The hyperbolic tangent of each element.

  Add:
    extends: BroadcastShape
    summary: Adds two tensors, element by element.
    traits: [commutative]

  ArithmeticRightShift:
    extends: BroadcastShape
    summary: Shifts each element right, filling with its sign bit.
    attributes: {round: Bool}

  BitwiseAnd:
    extends: BroadcastShape
    summary: The bitwise and of two integer tensors.
    traits: [commutative]

  BitwiseOr:
    extends: BroadcastShape
    summary: The bitwise or of two integer tensors.
    traits: [commutative]

  BitwiseXor:
    extends: BroadcastShape
    summary: The bitwise exclusive or of two integer tensors.
    traits: [commutative]

  IntDiv:
    extends: BroadcastShape
    summary: Divides signed integers, rounding toward zero.

  LogicalAnd:
    extends: BroadcastShape
    summary: True where both operands are true.
    traits: [commutative]

  LogicalLeftShift:
    extends: BroadcastShape
    summary: Shifts each element left, filling with zeros.

  LogicalRightShift:
    extends: BroadcastShape
    summary: Shifts each element right, filling with zeros.

  LogicalOr:
    extends: BroadcastShape
    summary: True where either operand is true.
    traits: [commutative]

  LogicalXor:
    extends: BroadcastShape
    summary: True where the operands differ.
    traits: [commutative]

  Maximum:
    extends: BroadcastShape
    summary: The larger of each pair of elements.

  Minimum:
    extends: BroadcastShape
    summary: The smaller of each pair of elements.

  Mul:
    extends: BroadcastShape
    summary: Multiplies two tensors, element by element.

  Pow:
    extends: BroadcastShape
    summary: Raises each element of `input1` to the power in `input2`.

  Sub:
    extends: BroadcastShape
    summary: Subtracts `input2` from `input1`, element by element.

  Table:
    summary: Looks each element up in a table.

  Abs:
    summary: The magnitude of each element.

  BitwiseNot:
    summary: Flips every bit of each element.

  Ceil:
    summary: Rounds each element up to a whole number.

  Clz:
    summary: Counts the zeros above the highest set bit of each element.

  Cos:
    summary: The cosine of each element.

  Exp:
    summary: Raises e to the power of each element.

  Floor:
    summary: Rounds each element down to a whole number.

  Log:
    summary: The natural logarithm of each element.

  LogicalNot:
    summary: True where the operand is false.

  Negate:
    summary: Flips the sign of each element.

  Reciprocal:
    summary: One divided by each element.

  Rsqrt:
    summary: One divided by the square root of each element.

  Sin:
    summary: The sine of each element.

  Select:
    extends: SelectShape
    summary: Takes each element from one of two tensors, by a condition.

  Equal:
    extends: BroadcastShape
    summary: True where two elements are equal.
    traits: [commutative]

  Greater:
    extends: BroadcastShape
    summary: True where `input1` is above `input2`.

  GreaterEqual:
    extends: BroadcastShape
    summary: True where `input1` is not below `input2`.

  ReduceAll:
    extends: ReductionShape
    summary: Whether all the elements along an axis are true.

  ReduceAny:
    extends: ReductionShape
    summary: Whether any element along an axis is true.

  ReduceMax:
    extends: ReductionShape
    summary: The largest element along an axis.

  ReduceMin:
    extends: ReductionShape
    summary: The smallest element along an axis.

  ReduceProduct:
    extends: ReductionShape
    summary: The product of the elements along an axis.

  ReduceSum:
    extends: ReductionShape
    summary: The sum of the elements along an axis.

  Concat:
    extends: ConcatShape
    summary: Joins tensors end to end along an axis.

  Pad:
    extends: PadShape
    summary: Surrounds a tensor with a border of one value.

  Reshape:
    extends: ReshapeShape
    summary: Gives the same elements another shape.

  Reverse:
    extends: AlongAxis
    summary: Mirrors a tensor along an axis.

  Slice:
    extends: SliceShape
    summary: Cuts a box out of a tensor.

  Tile:
    extends: TileShape
    summary: Repeats a whole tensor along each axis.

  Transpose:
    extends: TransposeShape
    summary: Reorders the axes of a tensor.

  Gather:
    summary: Picks rows out of each batch by their indices.

  Scatter:
    summary: Copies a tensor, with the rows at some indices replaced.

  Resize:
    extends: ResizeShape
    summary: Resamples an NHWC image to another height and width.

  Cast:
    summary: Converts each element to another type.

  Rescale:
    extends: RescaleShape
    summary: Moves quantized integers to another scale and zero point.
