opgen: 1
dialect: tosa
summary: The ops that make and combine values of `!tosa.shape`.

functions:
  shape_rank:
    summary: How many sizes a `!tosa.shape` holds.
    arguments: {type: type}
    returns: int
  slice_type:
    summary: The `!tosa.shape` whose rank is the number in a constant.
    arguments: {size: value}
    returns: type

bases:
  ShapeOp:
    extends: Pure
    traits: [gives_shape, takes_shapes]

  UnaryShapeOp:
    extends: ShapeOp
    operands: {input: X & Shape}
    results: {output: X}
    computes: {hook: compute_unary_shape}

  BinaryShapeOp:
    extends: ShapeOp
    operands: {input1: X & Shape, input2: X}
    results: {output: X}
    computes: {hook: compute_binary_shape}

ops:
  const_shape:
    extends: ShapeOp
    summary: A shape whose sizes are given.
    description: "`ConstShape.of([2, 3])` builds one from a list."
    traits: [constant]
    attributes:
      values: Dense[shaped[index, count]]
    results: {output: Shape}
    infer:
      output: Shape[count]
    where:
      - check: output == Shape[count] or output == Shape[0] and count == 1
        message: the rank of the shape must be the number of values
    class_methods: [of]
    format: >-
      ` ` ` ` `values` `(` $values `)` attr-dict `:` functional-type(operands, results)
    example: |
      %0 = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>

  dim:
    extends: [ShapeOp, AlongAxis, WithAxis]
    summary: The size of a tensor along an axis.
    operands:
      input1: TensorWithAxes & tensor[_, *S]
    results:
      output: Shape[1]
    computes:
      numpy: opgen.evaluate.kernels.size_along(input1, axis)
    example: |
      func.func @f(%a: tensor<2x?xf32>) {
        %0 = tosa.dim %a axis(1) : (tensor<2x?xf32>) -> !tosa.shape<1>
        return
      }

  concat_shape:
    extends: ShapeOp
    summary: Joins shapes end to end.
    operands:
      input: Variadic[Shape]
    let:
      ranks: "[shape_rank(type(each)) for each in input]"
    where:
      - len(input) >= 1
      - all(n >= 1 for n in ranks)
    results:
      output: Shape[sum(ranks)]
    computes: {hook: compute_concat_shape}
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<1> : tensor<1xindex>) : () -> !tosa.shape<1>
        %1 = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.concat_shape %0, %1 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<3>
        return
      }

  slice_shape:
    extends: ShapeOp
    summary: The `size` items of a shape from `start` on.
    operands:
      input: Shape[whole]
      start: OneElement & tensor[i32, ...]
      size: OneElement & tensor[i32, ...]
    let:
      first: constant(start)[0]
      count: constant(size)[0]
    where:
      - first >= 0
      - count >= 1
      - first + count <= whole
      - shape_rank(type(output)) == count
    results: {output: Shape}
    infer:
      output: slice_type(size)
    computes: {hook: compute_slice_shape}
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[4, 5, 6]> : tensor<3xindex>) : () -> !tosa.shape<3>
        %1 = tosa.const values(dense<1> : tensor<1xi32>) : () -> tensor<1xi32>
        %2 = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
        %3 = tosa.slice_shape %0, %1, %2 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
        return
      }

  assert_equal_shape:
    extends: Op
    summary: Demands that two shapes be equal, or with `allow_broadcast` that they broadcast.
    traits: [takes_shapes]
    attributes: {allow_broadcast: Bool}
    operands: {input1: X & Shape, input2: X}
    format: >-
      operands `allow_broadcast` `(` $allow_broadcast `)`
      attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[2, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<[1, 3]> : tensor<2xindex>) : () -> !tosa.shape<2>
        tosa.assert_equal_shape %0, %1 allow_broadcast(true) : (!tosa.shape<2>, !tosa.shape<2>) -> ()
        return
      }

  add_shape:
    extends: BinaryShapeOp
    summary: Adds two shapes, size by size.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[7, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<[2, 4]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.add_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
        return
      }

  sub_shape:
    extends: BinaryShapeOp
    summary: Subtracts `input2` from `input1`, size by size.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[7, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<[2, 4]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.sub_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
        return
      }

  mul_shape:
    extends: BinaryShapeOp
    summary: Multiplies two shapes, size by size.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[7, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<[2, 4]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.mul_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
        return
      }

  div_ceil_shape:
    extends: BinaryShapeOp
    summary: Divides size by size, rounding up.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[7, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<[2, 4]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.div_ceil_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
        return
      }

  div_floor_shape:
    extends: BinaryShapeOp
    summary: Divides size by size, rounding down.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[7, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<[2, 4]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.div_floor_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
        return
      }

  mod_shape:
    extends: BinaryShapeOp
    summary: The remainders of dividing size by size.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[7, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<[2, 4]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.mod_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
        return
      }

  max_shape:
    extends: BinaryShapeOp
    summary: The larger of each pair of sizes.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[7, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<[2, 4]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.max_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
        return
      }

  min_shape:
    extends: BinaryShapeOp
    summary: The smaller of each pair of sizes.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[7, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<[2, 4]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.min_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
        return
      }

  exp2_shape:
    extends: UnaryShapeOp
    summary: Two to the power of each size.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[3, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.exp2_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
        return
      }

  log2_ceil_shape:
    extends: UnaryShapeOp
    summary: The binary logarithm of each size, rounded up.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[3, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.log2_ceil_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
        return
      }

  log2_floor_shape:
    extends: UnaryShapeOp
    summary: The binary logarithm of each size, rounded down.
    example: |
      func.func @f() {
        %0 = tosa.const_shape values(dense<[3, 8]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.log2_floor_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
        return
      }
