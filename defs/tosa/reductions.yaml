opgen: 1
dialect: tosa
summary: The ops that sum up an axis in one element.

bases:
  Reduction:
    extends: [Pure, WithAxis, ReductionShape]
    operands:
      input: TensorWithAxes & tensor[T, *S]
    where:
      - 0 <= axis < rank(output)
      - shape(output)[axis] == 1
    results:
      output: TensorWithAxes & tensor[T, *R]

  Search:
    extends: [Pure, AlongAxis, WithAxisAndNanMode]
    operands:
      input: TensorWithAxes & tensor[_, *S]
    results:
      output: Tensor & tensor[Integer, *R]
    infer:
      output: tensor[i32, *R]

ops:
  argmax:
    extends: [Search, ArgMax]
    class: ArgMax
    example: |
      func.func @f(%a: tensor<2x3xf32>) {
        %0 = tosa.argmax %a axis(1) : (tensor<2x3xf32>) -> tensor<2xi32>
        return
      }

  argmin:
    extends: [Search, SearchShape]
    class: ArgMin
    summary: The position of the smallest element along an axis.
    computes:
      numpy: opgen.evaluate.kernels.argmin(input, axis, ignores_nan)
    example: |
      func.func @f(%a: tensor<2x3xf32>) {
        %0 = tosa.argmin %a axis(0) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<3xi32>
        return
      }

  reduce_all:
    extends: [Reduction, ReduceAll]
    example: |
      func.func @f(%a: tensor<2x3xi1>) {
        %0 = tosa.reduce_all %a axis(1) : (tensor<2x3xi1>) -> tensor<2x1xi1>
        return
      }

  reduce_any:
    extends: [Reduction, ReduceAny]
    example: |
      func.func @f(%a: tensor<2x3xi1>) {
        %0 = tosa.reduce_any %a axis(1) : (tensor<2x3xi1>) -> tensor<2x1xi1>
        return
      }

  reduce_max:
    extends: [Reduction, WithAxisAndNanMode, ReduceMax]
    example: |
      func.func @f(%a: tensor<2x3xf32>) {
        %0 = tosa.reduce_max %a axis(1) : (tensor<2x3xf32>) -> tensor<2x1xf32>
        return
      }

  reduce_min:
    extends: [Reduction, WithAxisAndNanMode, ReduceMin]
    example: |
      func.func @f(%a: tensor<2x3xf32>) {
        %0 = tosa.reduce_min %a axis(1) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<2x1xf32>
        return
      }

  reduce_product:
    extends: [Reduction, ReduceProduct]
    example: |
      func.func @f(%a: tensor<2x3xf32>) {
        %0 = tosa.reduce_product %a axis(1) : (tensor<2x3xf32>) -> tensor<2x1xf32>
        return
      }

  reduce_sum:
    extends: [Reduction, ReduceSum]
    example: |
      func.func @f(%a: tensor<2x3xf32>) {
        %0 = tosa.reduce_sum %a axis(1) : (tensor<2x3xf32>) -> tensor<2x1xf32>
        return
      }
