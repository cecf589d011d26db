opgen: 1
dialect: math
summary: Signs, rounding and classes of floats.
description: Mathematical functions on scalars, vectors and tensors, element by element.

bases:
  # MLIR folds these with the C library, and so only for the widths that C has.
  Native:
    computes:
      where: width(T) == 32 or width(T) == 64

  NativeUnary:
    extends: [arith.FloatUnary, Native]

  NativeBinary:
    extends: [arith.FloatBinary, Native]

  # Nor does it fold these for an operand with a minus sign, even a zero.
  OfPositive:
    extends: NativeUnary
    computes:
      where: copysign(1, operand) > 0

  Classification:
    extends: arith.Fast
    operands: {operand: T & arith.FloatLike}
    results:
      result: with_element(T, i1)
    format: >-
      $operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)

ops:
  absf:
    extends: arith.FloatUnary
    class: AbsF
    summary: Clears the sign.
    computes: abs(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.absf %a : f32
        return
      }

  copysign:
    extends: arith.FloatBinary
    class: CopySign
    summary: The magnitude of `lhs` with the sign of `rhs`.
    computes: copysign(lhs, rhs)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = math.copysign %a, %b : f32
        return
      }

  ceil:
    extends: arith.FloatUnary
    summary: Rounds up to a whole number.
    computes: ceil(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.ceil %a : f32
        return
      }

  floor:
    extends: arith.FloatUnary
    summary: Rounds down to a whole number.
    computes: floor(operand)
    example: |
      func.func @f(%a: vector<4xf16>) {
        %0 = math.floor %a : vector<4xf16>
        return
      }

  trunc:
    extends: NativeUnary
    summary: Rounds toward zero to a whole number.
    computes: trunc(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.trunc %a : f32
        return
      }

  round:
    extends: NativeUnary
    summary: Rounds to the nearest whole number, and a tie away from zero.
    computes: round_away(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.round %a : f32
        return
      }

  roundeven:
    extends: arith.FloatUnary
    class: RoundEven
    summary: Rounds to the nearest whole number, and a tie to the even one.
    computes: round_even(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.roundeven %a : f32
        return
      }

  clampf:
    extends: arith.Fast
    class: ClampF
    summary: Limits a float to the range from `min` to `max`.
    operands: {value: T & arith.FloatLike, min: T, max: T}
    results: {result: T}
    format: >-
      $value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict
      `:` type($result)
    example: |
      func.func @f(%a: f32, %b: f32, %c: f32) {
        %0 = math.clampf %a to [%b, %c] : f32
        return
      }

  fma:
    extends: arith.Fast
    summary: Computes `a * b + c`, rounding only once.
    attributes:
      roundingmode: Optional[arith.RoundingMode]
    operands: {a: T & arith.FloatLike, b: T, c: T}
    results: {result: T}
    format: >-
      $a `,` $b `,` $c ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
      `:` type($result)
    bytecode: {added: [roundingmode]}
    example: |
      func.func @f(%a: f32, %b: f32, %c: f32) {
        %0 = math.fma %a, %b, %c downward fastmath<contract> : f32
        return
      }

  isfinite:
    extends: Classification
    class: IsFinite
    summary: Whether a float is neither infinite nor NaN.
    computes: not (is_inf(operand) or is_nan(operand))
    example: |
      func.func @f(%a: f32) {
        %0 = math.isfinite %a : f32
        return
      }

  isinf:
    extends: Classification
    class: IsInf
    summary: Whether a float is infinite.
    computes: is_inf(operand)
    example: |
      func.func @f(%a: tensor<?xf32>) {
        %0 = math.isinf %a : tensor<?xf32>
        return
      }

  isnan:
    extends: Classification
    class: IsNaN
    summary: Whether a float is NaN.
    computes: is_nan(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.isnan %a fastmath<ninf> : f32
        return
      }

  isnormal:
    extends: Classification
    class: IsNormal
    summary: Whether a float is finite, and neither zero nor subnormal.
    computes: not (operand == 0 or is_subnormal(operand) or is_inf(operand) or is_nan(operand))
    example: |
      func.func @f(%a: f32) {
        %0 = math.isnormal %a : f32
        return
      }
