opgen: 1
dialect: arith
summary: Arithmetic and comparisons on floats.

bases:
  Fast:
    traits: [pure, elementwise, strict_properties]
    attributes:
      fastmath: FastMath = none

  FloatUnary:
    extends: Fast
    operands: {operand: T & FloatLike}
    results: {result: T}
    format: >-
      $operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)

  FloatBinary:
    extends: Fast
    operands: {lhs: T & FloatLike, rhs: T}
    results: {result: T}
    format: >-
      $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)

  Rounded:
    extends: FloatBinary
    attributes:
      roundingmode: Optional[RoundingMode]
    bytecode: {added: [roundingmode]}
    format: >-
      $lhs `,` $rhs ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict
      `:` type($result)

ops:
  addf:
    extends: Rounded
    class: AddF
    summary: Adds two floats.
    traits: [commutative]
    computes: rounded(lhs + rhs, T, roundingmode)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.addf %a, %b upward fastmath<nnan,ninf> : f32
        return
      }

  subf:
    extends: Rounded
    class: SubF
    summary: Subtracts `rhs` from `lhs`.
    computes: rounded(lhs - rhs, T, roundingmode)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.subf %a, %b : f32
        return
      }

  mulf:
    extends: Rounded
    class: MulF
    summary: Multiplies two floats.
    traits: [commutative]
    computes: rounded(lhs * rhs, T, roundingmode)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.mulf %a, %b fastmath<fast> : f32
        return
      }

  divf:
    extends: Rounded
    class: DivF
    summary: Divides `lhs` by `rhs`.
    computes: rounded(lhs / rhs, T, roundingmode)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.divf %a, %b : f32
        return
      }

  remf:
    extends: FloatBinary
    class: RemF
    summary: The remainder of a division; it has the sign of `lhs`.
    computes: trunc_rem(lhs, rhs)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.remf %a, %b : f32
        return
      }

  maximumf:
    extends: FloatBinary
    class: MaximumF
    summary: The larger of two floats, or NaN if either is NaN.
    traits: [commutative]
    computes: max(lhs, rhs)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.maximumf %a, %b : f32
        return
      }

  minimumf:
    extends: FloatBinary
    class: MinimumF
    summary: The smaller of two floats, or NaN if either is NaN.
    traits: [commutative]
    computes: min(lhs, rhs)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.minimumf %a, %b : f32
        return
      }

  maxnumf:
    extends: FloatBinary
    class: MaxNumF
    summary: The larger of two floats; a quiet NaN gives way to a number.
    traits: [commutative]
    computes: lhs if is_nan(rhs) else max_num(lhs, rhs)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.maxnumf %a, %b : f32
        return
      }

  minnumf:
    extends: FloatBinary
    class: MinNumF
    summary: The smaller of two floats; a quiet NaN gives way to a number.
    traits: [commutative]
    computes: lhs if is_nan(rhs) else min_num(lhs, rhs)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.minnumf %a, %b : f32
        return
      }

  maximumnumf:
    extends: FloatBinary
    class: MaximumNumF
    summary: The larger of two floats; any NaN gives way, and -0 is below +0.
    traits: [commutative]
    computes: lhs if is_nan(rhs) else maximum_number(lhs, rhs)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.maximumnumf %a, %b : f32
        return
      }

  minimumnumf:
    extends: FloatBinary
    class: MinimumNumF
    summary: The smaller of two floats; any NaN gives way, and -0 is below +0.
    traits: [commutative]
    computes: lhs if is_nan(rhs) else minimum_number(lhs, rhs)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.minimumnumf %a, %b : f32
        return
      }

  negf:
    extends: FloatUnary
    class: NegF
    summary: Flips the sign.
    computes: -operand
    example: |
      func.func @f(%a: f32) {
        %0 = arith.negf %a : f32
        return
      }

  flush_denormals:
    extends: FloatUnary
    class: FlushDenormals
    summary: Replaces a subnormal number by a zero of its sign.
    computes: copysign(0, operand) if is_subnormal(operand) else operand
    example: |
      func.func @f(%a: f32) {
        %0 = arith.flush_denormals %a : f32
        return
      }

  cmpf:
    extends: Fast
    class: CmpF
    summary: Compares two floats.
    attributes: {predicate: FloatPredicate}
    operands: {lhs: T & FloatLike, rhs: T}
    results:
      result: with_element(T, i1)
    format: >-
      $predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)
    computes:
      by: predicate
      cases:
        "false": "false"
        oeq: lhs == rhs
        ogt: lhs > rhs
        oge: lhs >= rhs
        olt: lhs < rhs
        ole: lhs <= rhs
        one: lhs < rhs or lhs > rhs
        ord: not (is_nan(lhs) or is_nan(rhs))
        ueq: not (lhs < rhs or lhs > rhs)
        ugt: not lhs <= rhs
        uge: not lhs < rhs
        ult: not lhs >= rhs
        ule: not lhs > rhs
        une: lhs != rhs
        uno: is_nan(lhs) or is_nan(rhs)
        "true": "true"
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = arith.cmpf olt, %a, %b : f32
        return
      }
