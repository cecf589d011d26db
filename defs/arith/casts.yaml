opgen: 1
dialect: arith
summary: Conversions between number types.

bases:
  Cast:
    traits: [pure, elementwise, strict_properties]
    where:
      # Memrefs need only have compatible sizes, which the trait checks.
      - check: in_ in memref or same_shape(in_, out)
        message: a cast changes only the element type
      - check: is_known(rank(in_)) and is_known(rank(out))
        message: a cast needs ranked types
    format: >-
      $in attr-dict `:` type($in) `to` type($out)

  Widening:
    where:
      - width(in_) < width(out)

  Narrowing:
    where:
      - width(in_) > width(out)

  NonNegative:
    attributes: {nonNeg: Unit}
    format: >-
      $in (`nneg` $nonNeg^)? attr-dict `:` type($in) `to` type($out)

  IntegerCast:
    extends: Cast
    operands: {in: FixedIntegerLike}
    results: {out: FixedIntegerLike}

  FloatCast:
    extends: Cast
    attributes:
      fastmath: Optional[FastMath]
    operands: {in: FloatLike}
    results: {out: FloatLike}
    format: >-
      $in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)

  RoundedCast:
    extends: FloatCast
    attributes:
      roundingmode: Optional[RoundingMode]
    format: >-
      $in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
      `:` type($in) `to` type($out)

  ToFloat:
    extends: Cast
    operands: {in: FixedIntegerLike}
    results: {out: FloatLike}

  ToInteger:
    extends: Cast
    operands: {in: FloatLike}
    results: {out: FixedIntegerLike}

  IndexConversion:
    extends: Cast
    operands: {in: IndexCastable}
    results: {out: IndexCastable}
    where:
      - check: (element(in_) == index) != (element(out) == index)
        message: exactly one side must be of index type

  Scaled:
    operands: {scale: FloatLike}
    where:
      - check: is_known(rank(scale))
        message: the scale must be ranked

ops:
  extsi:
    extends: [IntegerCast, Widening]
    class: ExtSI
    summary: Widens an integer, copying its sign bit.
    computes: signed(in_)
    example: |
      func.func @f(%a: i8) {
        %0 = arith.extsi %a : i8 to i32
        return
      }

  extui:
    extends: [IntegerCast, Widening, NonNegative]
    class: ExtUI
    summary: Widens an integer with zeros.
    computes: unsigned(in_)
    example: |
      func.func @f(%a: i8) {
        %0 = arith.extui %a nneg : i8 to i32
        return
      }

  trunci:
    extends: [IntegerCast, Narrowing]
    class: TruncI
    summary: Keeps the low bits of an integer.
    attributes:
      overflowFlags: Overflow = none
    format: >-
      $in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)
    computes: in_
    example: |
      func.func @f(%a: i32) {
        %0 = arith.trunci %a : i32 to i8
        return
      }

  extf:
    extends: [FloatCast, Widening]
    class: ExtF
    summary: Converts a float to a wider type.
    computes: in_
    example: |
      func.func @f(%a: f16) {
        %0 = arith.extf %a : f16 to f32
        return
      }

  truncf:
    extends: [RoundedCast, Narrowing]
    class: TruncF
    summary: Rounds a float to a narrower type.
    computes: rounded(in_, out, roundingmode)
    example: |
      func.func @f(%a: f32) {
        %0 = arith.truncf %a toward_zero : f32 to f16
        return
      }

  convertf:
    extends: RoundedCast
    class: ConvertF
    summary: Converts a float to another type of the same width.
    where:
      - width(in_) == width(out)
      - element(in_) != element(out)
    computes: rounded(in_, out, roundingmode)
    example: |
      func.func @f(%a: f16) {
        %0 = arith.convertf %a : f16 to bf16
        return
      }

  sitofp:
    extends: ToFloat
    class: SIToFP
    summary: Converts a signed integer to a float.
    computes: signed(in_)
    example: |
      func.func @f(%a: i32) {
        %0 = arith.sitofp %a : i32 to f32
        return
      }

  uitofp:
    extends: [ToFloat, NonNegative]
    class: UIToFP
    summary: Converts an unsigned integer to a float.
    computes: unsigned(in_)
    example: |
      func.func @f(%a: i32) {
        %0 = arith.uitofp %a : i32 to f32
        return
      }

  fptosi:
    extends: ToInteger
    class: FPToSI
    summary: Rounds a float toward zero, to a signed integer.
    computes: signed(in_, out)
    example: |
      func.func @f(%a: f32) {
        %0 = arith.fptosi %a : f32 to i32
        return
      }

  fptoui:
    extends: ToInteger
    class: FPToUI
    summary: Rounds a float toward zero, to an unsigned integer.
    computes: unsigned(in_, out)
    example: |
      func.func @f(%a: f32) {
        %0 = arith.fptoui %a : f32 to i32
        return
      }

  index_cast:
    extends: IndexConversion
    class: IndexCast
    summary: Converts between index and a signed integer.
    computes: signed(in_)
    example: |
      func.func @f(%a: i32) {
        %0 = arith.index_cast %a : i32 to index
        return
      }

  index_castui:
    extends: [IndexConversion, NonNegative]
    class: IndexCastUI
    summary: Converts between index and an unsigned integer.
    computes: unsigned(in_)
    example: |
      func.func @f(%a: index) {
        %0 = arith.index_castui %a : index to i32
        return
      }

  bitcast:
    extends: Cast
    class: Bitcast
    summary: Reads the same bits as another type.
    operands: {in: Bitcastable}
    results: {out: Bitcastable}
    where:
      - width(in_) == width(out)
    computes: from_bits(bits(in_), out)
    example: |
      func.func @f(%a: f32) {
        %0 = arith.bitcast %a : f32 to i32
        return
      }

  scaling_extf:
    extends: [FloatCast, Widening, Scaled]
    class: ScalingExtF
    summary: Widens a float and multiplies it by a scale.
    format: >-
      $in `,` $scale (`fastmath` `` $fastmath^)? attr-dict
      `:` type($in) `,` type($scale) `to` type($out)
    computes:
      # How a scale of another type becomes a power of two is left to the lowering.
      where: element(scale) == f8E8M0FNU
      result: rounded(in_, out) * rounded(scale, out)
    example: |
      func.func @f(%a: f4E2M1FN, %s: f8E8M0FNU) {
        %0 = arith.scaling_extf %a, %s : f4E2M1FN, f8E8M0FNU to f32
        return
      }

  scaling_truncf:
    extends: [RoundedCast, Narrowing, Scaled]
    class: ScalingTruncF
    summary: Divides a float by a scale and rounds it to a narrower type.
    format: >-
      $in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
      `:` type($in) `,` type($scale) `to` type($out)
    computes:
      where: element(scale) == f8E8M0FNU
      result: rounded(rounded(in_ / rounded(scale, in_), in_), out, roundingmode)
    example: |
      func.func @f(%a: f32, %s: f8E8M0FNU) {
        %0 = arith.scaling_truncf %a, %s : f32, f8E8M0FNU to f4E2M1FN
        return
      }
