opgen: 1
dialect: complex
summary: Making complex numbers, and taking them apart.
description: Arithmetic on single complex numbers whose parts are floats.
hooks: opgen.hooks.complex

sets:
  Complex:
    - complex[AnyFloat]

attributes:
  NumberAttr:
    mnemonic: number
    summary: A complex number, as in `#complex.number<:f32 1.0, 2.0>`.
    parameters:
      element: AnyFloat
      real: Float
      imaginary: Float
    parse: parse_number
    print: print_number

bases:
  OfOne:
    extends: arith.Fast
    operands:
      complex: complex[T & AnyFloat]
    format: >-
      $complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)

ops:
  constant:
    summary: A complex number, given as its real and its imaginary part.
    traits: [pure, constant, strict_properties]
    attributes:
      value: Array[Any]
    results:
      complex: complex[_]
    verify: verify_constant
    result_names: [cst]
    format: >-
      $value attr-dict `:` type($complex)
    example: |
      %cst = complex.constant [1.5 : f32, -2.0 : f32] : complex<f32>

  create:
    summary: Joins a real and an imaginary part.
    traits: [pure]
    operands: {real: T & AnyFloat, imaginary: T}
    results:
      complex: complex[T]
    format: >-
      $real `,` $imaginary attr-dict `:` type($complex)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = complex.create %a, %b : complex<f32>
        return
      }

  re:
    extends: OfOne
    summary: The real part.
    results: {real: T}
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.re %z : complex<f32>
        return
      }

  im:
    extends: OfOne
    summary: The imaginary part.
    results: {imaginary: T}
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.im %z : complex<f32>
        return
      }

  bitcast:
    summary: Reads the bits of a complex number as an integer or a float, or the reverse.
    traits: [pure]
    operands: {operand: AnyType}
    results: {result: AnyType}
    verify: verify_bitcast
    format: >-
      $operand attr-dict `:` type($operand) `to` type($result)
    example: |
      func.func @f(%z: complex<f32>) {
        %0 = complex.bitcast %z : complex<f32> to i64
        return
      }
