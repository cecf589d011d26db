opgen: 1
dialect: math
summary: Circular and hyperbolic functions, and their inverses. Angles are in radians.

ops:
  sin:
    extends: NativeUnary
    summary: The sine of an angle.
    computes: sin(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.sin %a : f32
        return
      }

  cos:
    extends: NativeUnary
    summary: The cosine of an angle.
    computes: cos(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.cos %a : f32
        return
      }

  tan:
    extends: NativeUnary
    summary: The tangent of an angle.
    computes: tan(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.tan %a : f32
        return
      }

  sincos:
    extends: [arith.Fast, Native]
    class: SinCos
    summary: The sine and the cosine of one angle.
    operands: {operand: T & arith.FloatLike}
    results: {sin: T, cos: T}
    result_names: [sin, cos]
    format: >-
      $operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)
    computes: [sin(operand), cos(operand)]
    example: |
      func.func @f(%a: f32) {
        %sin, %cos = math.sincos %a : f32
        return
      }

  asin:
    extends: NativeUnary
    summary: The angle that has a given sine.
    computes: asin(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.asin %a : f32
        return
      }

  acos:
    extends: NativeUnary
    summary: The angle that has a given cosine.
    computes: acos(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.acos %a : f32
        return
      }

  atan:
    extends: NativeUnary
    summary: The angle that has a given tangent.
    computes: atan(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.atan %a : f32
        return
      }

  atan2:
    extends: NativeBinary
    summary: The angle of the point whose y is `lhs` and whose x is `rhs`.
    computes: atan2(lhs, rhs)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = math.atan2 %a, %b : f32
        return
      }

  sinh:
    extends: NativeUnary
    summary: The hyperbolic sine.
    computes: sinh(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.sinh %a : f32
        return
      }

  cosh:
    extends: NativeUnary
    summary: The hyperbolic cosine.
    computes: cosh(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.cosh %a : f32
        return
      }

  tanh:
    extends: NativeUnary
    summary: The hyperbolic tangent.
    computes: tanh(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.tanh %a : f32
        return
      }

  asinh:
    extends: NativeUnary
    summary: The inverse of the hyperbolic sine.
    computes: asinh(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.asinh %a : f32
        return
      }

  acosh:
    extends: NativeUnary
    summary: The inverse of the hyperbolic cosine.
    computes: acosh(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.acosh %a : f32
        return
      }

  atanh:
    extends: NativeUnary
    summary: The inverse of the hyperbolic tangent.
    computes: atanh(operand)
    example: |
      func.func @f(%a: f32) {
        %0 = math.atanh %a : f32
        return
      }
