opgen: 1
dialect: tosa
summary: Matrix products and Fourier transforms.

functions:
  batch_type:
    summary: A tensor with the sizes to which two batches of matrices broadcast.
    arguments: {a: type, b: type}
    returns: type

bases:
  Product:
    extends: Pure
    description: >-
      The sizes in front of the last two broadcast as in NumPy. A builder gives integer and
      8-bit products a wider type.
    operands:
      a: Tensor & tensor[A, *_, H, C]
      b: Tensor & tensor[B, *_, C, W]
      a_zp: OneElement & tensor[AZ, ...]
      b_zp: OneElement & tensor[BZ, ...]
    let:
      R: shape(batch_type(type(a), type(b))) + [H, W]
      Sum: >-
        i32 if AZ in Byte else i48 if AZ == i16 else f32 if AZ == bf16
        else f16 if AZ in f8E4M3FN | f8E5M2 else AZ
    where:
      - AZ == scalar_type(A)
      - BZ == scalar_type(B)
      - AZ in Byte or is_zero(a_zp)
      - BZ in Byte or is_zero(b_zp)
      - check: (A in Quantized) == (B in Quantized) and (A not in Quantized or width(AZ) == width(BZ))
        message: a and b must be quantized to one width, or not at all
      - shape(output)[-2:] == [H, W]
    results:
      output: Tensor & tensor[_, *R]
    infer:
      output: tensor[Sum, *R]
    implements:
      Cost:
        macs: product(shape(output)) * C
        parameter_operands: "[a, b]"

  Fourier:
    extends: Pure
    attributes:
      local_bound: Optional[Bool]
    operands:
      input_real: Tensor & tensor[T & AnyFloat, N, H, W]
    result_names: [output_real, output_imag]

ops:
  matmul:
    extends: [Product, MatMul]
    class: MatMul
    computes:
      numpy: opgen.evaluate.kernels.matmul(a, b, a_zp, b_zp, element(output))
    literals:
      b: tensor[element(a), *sizes]
      a_zp: tensor[element(a), 1]
      b_zp: tensor[element(b), 1]
    defaults:
      a_zp: 0
      b_zp: 0
    example: |
      func.func @f(%a: tensor<1x2x3xi8>, %b: tensor<1x3x4xi8>) {
        %0 = tosa.const values(dense<1> : tensor<1xi8>) : () -> tensor<1xi8>
        %1 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
        %2 = tosa.matmul %a, %b, %0, %1 : (tensor<1x2x3xi8>, tensor<1x3x4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x4xi32>
        return
      }

  matmul_t:
    extends: Product
    class: MatMulT
    summary: Multiplies each matrix of `a` by the transpose of one of `b`.
    operands:
      b: Tensor & tensor[B, *_, W, C]
    computes:
      numpy: opgen.evaluate.kernels.matmul_transposed(a, b, a_zp, b_zp, element(output))
    example: |
      func.func @f(%a: tensor<5x2x3xf32>, %b: tensor<4x3xf32>, %c: tensor<1xf32>, %d: tensor<1xf32>) {
        %0 = tosa.matmul_t %a, %b, %c, %d : (tensor<5x2x3xf32>, tensor<4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5x2x4xf32>
        return
      }

  fft2d:
    extends: [Fourier, FFT2D]
    class: FFT2D
    attributes: {inverse: Bool}
    operands:
      input_imag: Tensor & tensor[T, N, H, W]
    results:
      output_real: Tensor & tensor[T, N, H, W]
      output_imag: Tensor & tensor[T, N, H, W]
    format: >-
      operands `inverse` `(` $inverse `)` ` ` (`local_bound` `(` $local_bound^ `)`)?
      attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: tensor<1x4x8xf32>, %b: tensor<1x4x8xf32>) {
        %output_real, %output_imag = tosa.fft2d %a, %b inverse(false)
          : (tensor<1x4x8xf32>, tensor<1x4x8xf32>) -> (tensor<1x4x8xf32>, tensor<1x4x8xf32>)
        return
      }

  rfft2d:
    extends: [Fourier, RFFT2D]
    class: RFFT2D
    results:
      output_real: Tensor & tensor[T, N, H, OW]
      output_imag: Tensor & tensor[T, N, H, OW]
    format: >-
      operands ` ` (`local_bound` `(` $local_bound^ `)`)?
      attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: tensor<1x4x8xf32>) {
        %output_real, %output_imag = tosa.rfft2d %a : (tensor<1x4x8xf32>) -> (tensor<1x4x5xf32>, tensor<1x4x5xf32>)
        return
      }
