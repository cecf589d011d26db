opgen: 1
dialect: math
summary: Powers, roots, logarithms and the error function.

ops:
  exp:
    extends: NativeUnary
    summary: Raises e to a power.
    computes: exp(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.exp %a : f32
        return
      }

  exp2:
    extends: NativeUnary
    summary: Raises 2 to a power.
    computes: exp2(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.exp2 %a : f32
        return
      }

  expm1:
    extends: NativeUnary
    class: ExpM1
    summary: Computes `exp(x) - 1`, accurately near zero.
    computes: expm1(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.expm1 %a : f32
        return
      }

  log:
    extends: OfPositive
    summary: The natural logarithm.
    computes: log(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.log %a : f32
        return
      }

  log2:
    extends: OfPositive
    summary: The logarithm to base 2.
    computes: log2(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.log2 %a : f32
        return
      }

  log10:
    extends: OfPositive
    summary: The logarithm to base 10.
    computes: log10(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.log10 %a : f32
        return
      }

  log1p:
    extends: NativeUnary
    summary: Computes `log(1 + x)`, accurately near zero.
    computes:
      where: not operand < -1
      result: log1p(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.log1p %a : f32
        return
      }

  sqrt:
    extends: OfPositive
    summary: The square root.
    computes: sqrt(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.sqrt %a : f32
        return
      }

  rsqrt:
    extends: OfPositive
    summary: One over the square root.
    computes: 1 / rounded(sqrt(operand), T)
    example: |
      func.func @f(%a: f32) {
        %0 = math.rsqrt %a : f32
        return
      }

  cbrt:
    extends: NativeUnary
    summary: The cube root.
    computes: cbrt(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.cbrt %a : f32
        return
      }

  powf:
    extends: NativeBinary
    class: PowF
    summary: Raises a float to a float power.
    computes: pow(lhs, rhs)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = math.powf %a, %b : f32
        return
      }

  fpowi:
    extends: [arith.Fast, Native]
    class: FPowI
    summary: Raises a float to a signed integer power.
    operands: {lhs: T & arith.FloatLike, rhs: arith.IntegerLike}
    where:
      - check: (lhs in shaped) == (rhs in shaped)
        message: the base and the power must have the same shape
    results: {result: T}
    format: >-
      $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)
    computes: pow(lhs, signed(rhs))
    example: |
      func.func @f(%a: vector<4xf32>, %n: vector<4xi32>) {
        %0 = math.fpowi %a, %n : vector<4xf32>, vector<4xi32>
        return
      }

  erf:
    extends: NativeUnary
    summary: The error function.
    computes: erf(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.erf %a : f32
        return
      }

  erfc:
    extends: NativeUnary
    summary: Computes `1 - erf(x)`, accurately for large `x`.
    computes: erfc(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.erfc %a : f32
        return
      }
