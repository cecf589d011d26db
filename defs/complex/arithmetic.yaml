opgen: 1
dialect: complex
summary: Arithmetic, comparisons and functions on complex numbers.

bases:
  Unary:
    extends: OfOne
    results:
      result: complex[T]

  Binary:
    extends: arith.Fast
    operands: {lhs: T & Complex, rhs: T}
    results: {result: T}
    format: >-
      $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)

  Comparison:
    traits: [pure, elementwise]
    operands: {lhs: T & Complex, rhs: T}
    results: {result: i1}
    format: >-
      $lhs `,` $rhs attr-dict `:` type($lhs)

ops:
  add:
    extends: Binary
    summary: Adds two complex numbers.
    example: |
      func.func @f(%a: complex<f32>, %b: complex<f32>) {
        %0 = complex.add %a, %b fastmath<nnan,contract> : complex<f32>
        return
      }

  sub:
    extends: Binary
    summary: Subtracts `rhs` from `lhs`.
    example: |
      func.func @f(%a: complex<f32>, %b: complex<f32>) {
        %0 = complex.sub %a, %b : complex<f32>
        return
      }

  mul:
    extends: Binary
    summary: Multiplies two complex numbers.
    example: |
      func.func @f(%a: complex<f32>, %b: complex<f32>) {
        %0 = complex.mul %a, %b : complex<f32>
        return
      }

  div:
    extends: Binary
    summary: Divides `lhs` by `rhs`.
    example: |
      func.func @f(%a: complex<f32>, %b: complex<f32>) {
        %0 = complex.div %a, %b : complex<f32>
        return
      }

  neg:
    extends: Unary
    summary: Flips the signs of both parts.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.neg %z : complex<f32>
        return
      }

  conj:
    extends: Unary
    summary: Flips the sign of the imaginary part.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.conj %z : complex<f32>
        return
      }

  sign:
    extends: Unary
    summary: Divides a number by its magnitude; zero stays zero.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.sign %z : complex<f32>
        return
      }

  abs:
    extends: OfOne
    summary: The distance from zero.
    results: {result: T}
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.abs %z : complex<f32>
        return
      }

  angle:
    extends: OfOne
    summary: The angle from the positive real axis, in radians.
    results: {result: T}
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.angle %z : complex<f32>
        return
      }

  eq:
    extends: Comparison
    class: Equal
    summary: Whether both parts are equal.
    example: |
      func.func @f(%a: complex<f32>, %b: complex<f32>) {
        %0 = complex.eq %a, %b : complex<f32>
        return
      }

  neq:
    extends: Comparison
    class: NotEqual
    summary: Whether either part differs.
    example: |
      func.func @f(%a: complex<f32>, %b: complex<f32>) {
        %0 = complex.neq %a, %b : complex<f32>
        return
      }

  exp:
    extends: Unary
    summary: Raises e to a complex power.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.exp %z : complex<f32>
        return
      }

  expm1:
    extends: Unary
    class: ExpM1
    summary: Computes `exp(z) - 1`, accurately near zero.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.expm1 %z : complex<f32>
        return
      }

  log:
    extends: Unary
    summary: The natural logarithm.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.log %z : complex<f32>
        return
      }

  log1p:
    extends: Unary
    summary: Computes `log(1 + z)`, accurately near zero.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.log1p %z : complex<f32>
        return
      }

  sqrt:
    extends: Unary
    summary: The square root whose real part is not negative.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.sqrt %z : complex<f32>
        return
      }

  rsqrt:
    extends: Unary
    summary: One over the square root.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.rsqrt %z : complex<f32>
        return
      }

  pow:
    extends: Binary
    summary: Raises `lhs` to a complex power.
    example: |
      func.func @f(%a: complex<f32>, %b: complex<f32>) {
        %0 = complex.pow %a, %b : complex<f32>
        return
      }

  powi:
    class: PowI
    summary: Raises `lhs` to an integer power.
    traits: [pure, elementwise, strict_properties]
    attributes:
      fastmath: Optional[arith.FastMath]
    operands: {lhs: T & Complex, rhs: SignlessInteger}
    results: {result: T}
    format: >-
      $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)
    example: |
      func.func @f(%z: complex<f32>, %n: i32) {
        %0 = complex.powi %z, %n : complex<f32>, i32
        return
      }

  sin:
    extends: Unary
    summary: The sine.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.sin %z : complex<f32>
        return
      }

  cos:
    extends: Unary
    summary: The cosine.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.cos %z : complex<f32>
        return
      }

  tan:
    extends: Unary
    summary: The tangent.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.tan %z : complex<f32>
        return
      }

  tanh:
    extends: Unary
    summary: The hyperbolic tangent.
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.tanh %z : complex<f32>
        return
      }

  atan2:
    extends: Binary
    summary: The inverse tangent of `lhs / rhs`, continued to complex numbers.
    example: |
      func.func @f(%a: complex<f32>, %b: complex<f32>) {
        %0 = complex.atan2 %a, %b : complex<f32>
        return
      }
