opgen: 1
dialect: tosa
summary: The shape rules that `tosa` shares with `spirv.Tosa`.

# Each rule speaks of names that a dialect binds in its own operands and attributes, since
# the two have different tensor types. S is the input's shape, and R the result's.
bases:
  # Unlike NumPy, TOSA never pads the rank.
  BroadcastShape:
    let:
      S: broadcast(S1, S2)

  SelectShape:
    let:
      S: broadcast(S1, S2, S3)

  AlongAxis:
    attributes: {axis: I32}
    where:
      - 0 <= axis < len(S)

  SearchShape:
    extends: AlongAxis
    let:
      R: remove(S, axis)

  ReductionShape:
    attributes: {axis: I32}
    let:
      R: replace(S, axis, 1)

  PoolWindow:
    where:
      - min(kernel) >= 1
      - min(stride) >= 1
      - min(pad) >= 0

  PoolSizes:
    where:
      - max(top, bottom) < KH
      - max(left, right) < KW
    let:
      OH: (IH + top + bottom - KH) / SH + 1
      OW: (IW + left + right - KW) / SW + 1

  Pool2DShape:
    extends: [PoolWindow, PoolSizes]

  Strided:
    where:
      - min(stride) >= 1

  Conv2DSizes:
    let:
      OH: (IH - 1 + top + bottom - (KH - 1) * DH) / SH + 1
      OW: (IW - 1 + left + right - (KW - 1) * DW) / SW + 1

  Conv2DShape:
    extends: Conv2DSizes
    where:
      - min(pad) >= 0
      - min(dilation) >= 1

  Conv3DShape:
    extends: Conv2DShape
    let:
      OD: (ID - 1 + front + back - (KD - 1) * DD) / SD + 1

  DepthwiseConv2DShape:
    extends: Conv2DShape
    let:
      OC: IC * M

  TransposeConv2DShape:
    where:
      - min(top, bottom) > -KH
      - min(left, right) > -KW
    let:
      OH: (IH - 1) * SH + top + bottom + KH
      OW: (IW - 1) * SW + left + right + KW

  FourierShape:
    where:
      - is_power_of_two(H)
      - is_power_of_two(W)

  RFFT2DShape:
    extends: FourierShape
    let:
      OW: W // 2 + 1

  ConcatShape:
    attributes: {axis: I32}
    let:
      S: concat(shapes(input1), axis)

  PadShape:
    let:
      P: constant(padding)
      R: "[before + size + after for before, size, after in zip(P[0::2], S, P[1::2])]"

  ReshapeShape:
    where:
      - check: product(S) == product(shape(output))
        message: the input and the output must have the same number of elements

  SliceShape:
    let:
      first: constant(start)
      R: constant(size)

  TileShape:
    let:
      M: constant(multiples)
      R: "[size * times for size, times in zip(S, M)]"

  TransposeShape:
    let:
      R: permute(S, perms)

  ResizeShape:
    let:
      # Each is a pair, for the height and the width.
      up: constant(scale)[0::2]
      down: constant(scale)[1::2]
      start: constant(offset)
      end: constant(border)
      OH: ((IH - 1) * up[0] - start[0] + end[0]) / down[0] + 1
      OW: ((IW - 1) * up[1] - start[1] + end[1]) / down[1] + 1

  RescaleShape:
    let:
      channels: S[-1] if per_channel else 1
