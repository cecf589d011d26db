opgen: 1
dialect: linalg
summary: Sums of products, such as matrix products.

functions:
  is_contraction:
    summary: Checks that the maps of two inputs and an output describe a sum of products.
    arguments: {maps: "list[attribute]"}
    returns: bool
  scales_fit:
    summary: Checks the maps and the shapes of the second and fourth operand, which are scales.
    arguments: {maps: "list[attribute]", operands: "list[type]"}
    returns: bool

bases:
  Mapped:
    extends: Named
    attributes:
      indexing_maps: Array[AffineMap]
      cast: Optional[TypeFn] = cast_signed
    let:
      maps: indexing_maps
    parse: parse_mapped
    print: print_mapped

  Product:
    extends: Mapped
    regions:
      body:
        implied: >-
          lambda a, b, sum: yield_([plus(sum, times(
          converted_to(a, type(sum), cast == "cast_unsigned"),
          converted_to(b, type(sum), cast == "cast_unsigned")))])

  # Other maps than the default may transpose or broadcast the inputs.
  Matmul:
    extends: Product
    verify: verify_matmul_maps
    implements:
      Structured: {loop_kinds: {hook: matmul_loop_kinds}}

ops:
  matmul:
    extends: Matmul
    summary: Adds the product of two matrices to a third.
    attributes:
      indexing_maps: >-
        Array[AffineMap] = "[affine_map<(m, n, k) -> (m, k)>,
        affine_map<(m, n, k) -> (k, n)>,
        affine_map<(m, n, k) -> (m, n)>]"
    example: |
      func.func @f(%a: tensor<3x4xf32>, %b: tensor<4x2xf32>, %out: tensor<3x2xf32>) {
        %0 = linalg.matmul
          ins(%a, %b : tensor<3x4xf32>, tensor<4x2xf32>)
          outs(%out : tensor<3x2xf32>) -> tensor<3x2xf32>
        return
      }

  batch_matmul:
    extends: Matmul
    summary: Adds a matrix product to each matrix of a batch.
    attributes:
      indexing_maps: >-
        Array[AffineMap] = "[affine_map<(b, m, n, k) -> (b, m, k)>,
        affine_map<(b, m, n, k) -> (b, k, n)>,
        affine_map<(b, m, n, k) -> (b, m, n)>]"
    example: |
      func.func @f(%a: tensor<5x3x4xf32>, %b: tensor<5x4x2xf32>, %out: tensor<5x3x2xf32>) {
        %0 = linalg.batch_matmul
          ins(%a, %b : tensor<5x3x4xf32>, tensor<5x4x2xf32>)
          outs(%out : tensor<5x3x2xf32>) -> tensor<5x3x2xf32>
        return
      }

  batch_reduce_matmul:
    extends: Matmul
    summary: Adds all the matrix products of a batch to one matrix.
    attributes:
      indexing_maps: >-
        Array[AffineMap] = "[affine_map<(b, m, n, k) -> (b, m, k)>,
        affine_map<(b, m, n, k) -> (b, k, n)>,
        affine_map<(b, m, n, k) -> (m, n)>]"
    example: |
      func.func @f(%a: tensor<5x3x4xf32>, %b: tensor<5x4x2xf32>, %out: tensor<3x2xf32>) {
        %0 = linalg.batch_reduce_matmul
          ins(%a, %b : tensor<5x3x4xf32>, tensor<5x4x2xf32>)
          outs(%out : tensor<3x2xf32>) -> tensor<3x2xf32>
        return
      }

  contract:
    extends: Product
    summary: Adds up products of two inputs over the loops that the output does not use.
    where:
      - is_contraction(maps)
    example: |
      func.func @f(%a: tensor<4x3xf16>, %b: tensor<4x2xf16>, %out: tensor<3x2xf32>) {
        %0 = linalg.contract indexing_maps = [
            affine_map<(m, n, k) -> (k, m)>,
            affine_map<(m, n, k) -> (k, n)>,
            affine_map<(m, n, k) -> (m, n)>]
          ins(%a, %b : tensor<4x3xf16>, tensor<4x2xf16>)
          outs(%out : tensor<3x2xf32>) -> tensor<3x2xf32>
        return
      }

  scaled_contract:
    extends: Mapped
    summary: A contraction in which each input is followed by the scales of its blocks.
    where:
      - len(inputs) == 4
      - all(element(t) in AnyFloat for t in targets)
      - all(element(t) in AnyFloat or element(t) in AnyInteger for t in sources)
      - check: all(width(t) <= width(targets[0]) for t in sources)
        message: no input may be wider than the output
      - scales_fit(maps, sources + targets)
    regions:
      body:
        implied: >-
          lambda a, a_scale, b, b_scale, sum: yield_([plus(sum, times(
          scaled(a, a_scale, sum, cast == "cast_unsigned"),
          scaled(b, b_scale, sum, cast == "cast_unsigned")))])
    example: |
      func.func @f(%a: tensor<3x8xf8E5M2>, %b: tensor<3x2xf8E8M0FNU>, %c: tensor<8x2xi8>, %d: tensor<2xf16>, %out: tensor<3x2xf32>) {
        %0 = linalg.scaled_contract indexing_maps = [
            affine_map<(m, n, k) -> (m, k)>,
            affine_map<(m, n, k) -> (m, k floordiv 4)>,
            affine_map<(m, n, k) -> (k, n)>,
            affine_map<(m, n, k) -> (n)>,
            affine_map<(m, n, k) -> (m, n)>]
          ins(%a, %b, %c, %d : tensor<3x8xf8E5M2>, tensor<3x2xf8E8M0FNU>, tensor<8x2xi8>, tensor<2xf16>)
          outs(%out : tensor<3x2xf32>) -> tensor<3x2xf32>
        return
      }

  dot:
    extends: [Fixed, MultiplyAdd]
    summary: Adds the dot product of two vectors to a scalar.
    let:
      maps: >-
        maps_of("(k) -> (k), (k), ()")
    example: |
      func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>, %out: tensor<f32>) {
        %0 = linalg.dot
          ins(%a, %b : tensor<4xf32>, tensor<4xf32>)
          outs(%out : tensor<f32>) -> tensor<f32>
        return
      }

  matvec:
    extends: [Fixed, MultiplyAdd]
    summary: Adds a matrix times a vector to a vector.
    let:
      maps: >-
        maps_of("(m, k) -> (m, k), (k), (m)")
    example: |
      func.func @f(%a: tensor<3x4xf32>, %b: tensor<4xf32>, %out: tensor<3xf32>) {
        %0 = linalg.matvec
          ins(%a, %b : tensor<3x4xf32>, tensor<4xf32>)
          outs(%out : tensor<3xf32>) -> tensor<3xf32>
        return
      }

  vecmat:
    extends: [Fixed, MultiplyAdd]
    summary: Adds a vector times a matrix to a vector.
    let:
      maps: >-
        maps_of("(n, k) -> (k), (k, n), (n)")
    example: |
      func.func @f(%a: tensor<4xf32>, %b: tensor<4x2xf32>, %out: tensor<2xf32>) {
        %0 = linalg.vecmat
          ins(%a, %b : tensor<4xf32>, tensor<4x2xf32>)
          outs(%out : tensor<2xf32>) -> tensor<2xf32>
        return
      }

  batch_matvec:
    extends: [Fixed, MultiplyAdd]
    summary: Adds a matrix times a vector to each vector of a batch.
    let:
      maps: >-
        maps_of("(b, m, k) -> (b, m, k), (b, k), (b, m)")
    example: |
      func.func @f(%a: tensor<2x3x4xf32>, %b: tensor<2x4xf32>, %out: tensor<2x3xf32>) {
        %0 = linalg.batch_matvec
          ins(%a, %b : tensor<2x3x4xf32>, tensor<2x4xf32>)
          outs(%out : tensor<2x3xf32>) -> tensor<2x3xf32>
        return
      }

  batch_vecmat:
    extends: [Fixed, MultiplyAdd]
    summary: Adds a vector times a matrix to each vector of a batch.
    let:
      maps: >-
        maps_of("(b, n, k) -> (b, k), (b, k, n), (b, n)")
    example: |
      func.func @f(%a: tensor<2x4xf32>, %b: tensor<2x4x2xf32>, %out: tensor<2x2xf32>) {
        %0 = linalg.batch_vecmat
          ins(%a, %b : tensor<2x4xf32>, tensor<2x4x2xf32>)
          outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
        return
      }

  mmt4d:
    extends: [Fixed, MultiplyAdd]
    summary: Multiplies two matrices of tiles, of which the second is transposed.
    let:
      maps: >-
        maps_of("(m, n, k, i, j, l) -> (m, k, i, l), (n, k, j, l), (m, n, i, j)")
    example: |
      func.func @f(%a: tensor<3x4x8x1xf32>, %b: tensor<2x4x4x1xf32>, %out: tensor<3x2x8x4xf32>) {
        %0 = linalg.mmt4d
          ins(%a, %b : tensor<3x4x8x1xf32>, tensor<2x4x4x1xf32>)
          outs(%out : tensor<3x2x8x4xf32>) -> tensor<3x2x8x4xf32>
        return
      }

  batch_mmt4d:
    extends: [Fixed, MultiplyAdd]
    summary: Multiplies batches of matrices of tiles, of which the second are transposed.
    let:
      maps: >-
        maps_of("(b, m, n, k, i, j, l) -> (b, m, k, i, l), (b, n, k, j, l), (b, m, n, i, j)")
    example: |
      func.func @f(%a: tensor<2x3x4x8x1xf32>, %b: tensor<2x2x4x4x1xf32>, %out: tensor<2x3x2x8x4xf32>) {
        %0 = linalg.batch_mmt4d
          ins(%a, %b : tensor<2x3x4x8x1xf32>, tensor<2x2x4x4x1xf32>)
          outs(%out : tensor<2x3x2x8x4xf32>) -> tensor<2x3x2x8x4xf32>
        return
      }

  quantized_matmul:
    extends: [Fixed, Quantized]
    summary: Multiplies two matrices, less their zero points.
    let:
      maps: >-
        maps_of("(m, n, k) -> (m, k), (k, n), (), (), (m, n)")
    example: |
      func.func @f(%a: tensor<3x4xi8>, %b: tensor<4x2xi8>, %c: i32, %d: i32, %out: tensor<3x2xi32>) {
        %0 = linalg.quantized_matmul
          ins(%a, %b, %c, %d : tensor<3x4xi8>, tensor<4x2xi8>, i32, i32)
          outs(%out : tensor<3x2xi32>) -> tensor<3x2xi32>
        return
      }

  quantized_batch_matmul:
    extends: [Fixed, Quantized]
    summary: Multiplies two batches of matrices, less their zero points.
    let:
      maps: >-
        maps_of("(b, m, n, k) -> (b, m, k), (b, k, n), (), (), (b, m, n)")
    example: |
      func.func @f(%a: tensor<2x3x4xi8>, %b: tensor<2x4x2xi8>, %c: i32, %d: i32, %out: tensor<2x3x2xi32>) {
        %0 = linalg.quantized_batch_matmul
          ins(%a, %b, %c, %d : tensor<2x3x4xi8>, tensor<2x4x2xi8>, i32, i32)
          outs(%out : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
        return
      }
