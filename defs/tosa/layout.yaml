opgen: 1
dialect: tosa
summary: The ops that move elements about.

bases:
  Layout:
    extends: Pure
    operands:
      input1: TensorWithAxes & tensor[T, *S]

  # MLIR does not hold the result's sizes against the values of the shapes.
  # Builders list the sizes one by one, so that a shape which is no constant gives a rank.
  Resizing:
    extends: Layout
    traits: [takes_shapes]
    results:
      output: TensorWithAxes & tensor[T, ...]
    where:
      - rank(output) == len(S)

  Rows:
    extends: Pure
    operands:
      values: Tensor & tensor[T, N, _, C]
      indices: Tensor & tensor[i32 | i64, N, W]

ops:
  concat:
    extends: [Pure, WithAxis, Concat]
    operands:
      input1: Variadic[TensorWithAxes & tensor[T, *_]]
    where:
      - all(rank(each) == rank(output) for each in types(input1))
    results:
      output: TensorWithAxes & tensor[T, *S]
    example: |
      func.func @f(%a: tensor<2x4xi8>, %b: tensor<3x4xi8>) {
        %0 = tosa.concat %a, %b axis(0) : (tensor<2x4xi8>, tensor<3x4xi8>) -> tensor<5x4xi8>
        return
      }

  pad:
    extends: [Resizing, Pad]
    operands:
      padding: Shape[count]
      pad_const: OneElement & tensor[T, ...]
    where:
      - count == 2 * rank(output)
    infer:
      output: tensor[T, *[R[i] for i in range(count // 2)]]
    literals:
      padding: Shape[sizes[0]]
      pad_const: tensor[element(input1), 1]
    example: |
      func.func @f(%a: tensor<4xi8>, %b: tensor<1xi8>) {
        %0 = tosa.const_shape values(dense<[1, 2]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.pad %a, %0, %b : (tensor<4xi8>, !tosa.shape<2>, tensor<1xi8>) -> tensor<7xi8>
        return
      }

  reshape:
    extends: [Pure, Reshape]
    description: One size may be -1, for whatever the others leave.
    traits: [takes_shapes]
    operands:
      input1: Tensor & tensor[T, *S]
      shape: Shape[count]
    let:
      given: "[constant(shape)[i] for i in range(count)]"
      rest: product(S) // max(abs(product(given)), 1)
    where:
      - rank(output) == count
      - all(n >= -1 for n in given)
      - check: sum([1 if n == -1 else 0 for n in given]) <= 1
        message: only one size can be -1
      - check: all(n == -1 or n == size for n, size in zip(given, shape(output)))
        message: the output must have the sizes that the shape gives
      - check: any(n < 1 for n in given) or product(given) == product(S)
        message: the shape must have as many elements as the input
    results:
      output: Tensor & tensor[T, ...]
    infer:
      output: tensor[T, *[rest if n == -1 else n for n in given]]
    literals:
      shape: Shape[sizes[0]]
    example: |
      func.func @f(%a: tensor<6xi8>) {
        %0 = tosa.const_shape values(dense<[2, -1]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.reshape %a, %0 : (tensor<6xi8>, !tosa.shape<2>) -> tensor<2x3xi8>
        return
      }

  reverse:
    extends: [Layout, WithAxis, Reverse]
    results:
      output: TensorWithAxes & tensor[T, *S]
    example: |
      func.func @f(%a: tensor<2x3xi8>) {
        %0 = tosa.reverse %a axis(1) : (tensor<2x3xi8>) -> tensor<2x3xi8>
        return
      }

  slice:
    extends: [Resizing, Slice]
    description: A size of -1 reaches to the end of its axis.
    operands:
      start: Shape[count]
      size: Shape[count]
    where:
      - count == len(S)
    infer:
      output: tensor[T, *[S[i] - first[i] if R[i] == -1 else R[i] for i in range(count)]]
    literals:
      start: Shape[sizes[0]]
      size: Shape[sizes[0]]
    example: |
      func.func @f(%a: tensor<8xi8>) {
        %0 = tosa.const_shape values(dense<2> : tensor<1xindex>) : () -> !tosa.shape<1>
        %1 = tosa.const_shape values(dense<3> : tensor<1xindex>) : () -> !tosa.shape<1>
        %2 = tosa.slice %a, %0, %1 : (tensor<8xi8>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<3xi8>
        return
      }

  tile:
    extends: [Resizing, Tile]
    operands:
      multiples: Shape[count]
    where:
      - count == len(S)
      - count == rank(output)
      - check: all(n >= 1 or n == -1 for n in M)
        message: each multiple must be positive, or -1 if it is not known
    infer:
      output: tensor[T, *[R[i] for i in range(count)]]
    literals:
      multiples: Shape[sizes[0]]
    example: |
      func.func @f(%a: tensor<2x3xi8>) {
        %0 = tosa.const_shape values(dense<[3, 1]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.tile %a, %0 : (tensor<2x3xi8>, !tosa.shape<2>) -> tensor<6x3xi8>
        return
      }

  transpose:
    extends: [Layout, Transpose]
    attributes:
      perms: DenseArray[I32]
    where:
      - is_permutation(perms)
      - rank(output) == len(perms)
    results:
      output: TensorWithAxes & tensor[T, *R]
    format: >-
      operands `perms` `(` $perms `)` attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: tensor<2x3xi8>) {
        %0 = tosa.transpose %a perms([1, 0]) : (tensor<2x3xi8>) -> tensor<3x2xi8>
        return
      }

  gather:
    extends: [Rows, Gather]
    results:
      output: Tensor & tensor[T, N, W, C]
    example: |
      func.func @f(%a: tensor<1x8x4xf32>, %b: tensor<1x2xi32>) {
        %0 = tosa.gather %a, %b : (tensor<1x8x4xf32>, tensor<1x2xi32>) -> tensor<1x2x4xf32>
        return
      }

  row_gather:
    extends: Rows
    summary: Picks `row_count` neighbouring rows out of each batch for each index.
    operands:
      row_count: OneElement & tensor[i32, ...]
    let:
      count: constant(row_count)[0]
    where:
      - count >= 1
    results:
      output: Tensor & tensor[T, N, W * count, C]
    computes:
      numpy: opgen.evaluate.kernels.gather_runs(values, indices, row_count)
    example: |
      func.func @f(%a: tensor<1x8x4xf32>, %b: tensor<1x3xi32>) {
        %0 = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
        %1 = tosa.row_gather %a, %b, %0 : (tensor<1x8x4xf32>, tensor<1x3xi32>, tensor<1xi32>) -> tensor<1x6x4xf32>
        return
      }

  scatter:
    extends: [Pure, Scatter]
    operands:
      values_in: Tensor & tensor[T, N, K, C]
      indices: Tensor & tensor[i32 | i64, N, W]
      input: Tensor & tensor[T, N, W, C]
    where:
      - K >= W
    results:
      values_out: Tensor & tensor[T, N, K, C]
    example: |
      func.func @f(%a: tensor<1x8x4xf32>, %b: tensor<1x2xi32>, %c: tensor<1x2x4xf32>) {
        %0 = tosa.scatter %a, %b, %c : (tensor<1x8x4xf32>, tensor<1x2xi32>, tensor<1x2x4xf32>) -> tensor<1x8x4xf32>
        return
      }

  resize:
    extends: [Pure, Resize]
    traits: [takes_shapes]
    attributes: {mode: ResizeMode}
    operands:
      input: Tensor & tensor[T, N, IH, IW, C]
      scale: Shape[4]
      offset: Shape[2]
      border: Shape[2]
    let:
      is_bilinear: mode == "BILINEAR"
      Out: T if mode != "BILINEAR" else i32 if T == i8 else i48 if T == i16 else T
    results:
      output: Tensor & tensor[_, _, _, _, _]
    infer:
      output: tensor[Out, N, OH, OW, C]
    format: >-
      operands `mode` `` $mode attr-dict `:` functional-type(operands, results)
    literals:
      scale: Shape[4]
      offset: Shape[2]
      border: Shape[2]
    example: |
      func.func @f(%a: tensor<1x2x2x3xi8>) {
        %0 = tosa.const_shape values(dense<[2, 1, 2, 1]> : tensor<4xindex>) : () -> !tosa.shape<4>
        %1 = tosa.const_shape values(dense<0> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
        %3 = tosa.resize %a, %0, %1, %2 mode<BILINEAR> : (tensor<1x2x2x3xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x3xi32>
        return
      }
