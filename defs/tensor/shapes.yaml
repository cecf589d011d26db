opgen: 1
dialect: tensor
summary: Ops that give the elements of tensors another shape or type.

ops:
  cast:
    extends: Converting
    summary: Makes the type of a tensor more exact, or less.
    traits: [cast]
    operands:
      source: tensor[T, ...]
    where:
      - check: shape(source) == shape(dest)
        message: the shapes must agree where both are known
    results:
      dest: tensor[T, ...]
    result_names: [cast]
    example: |
      func.func @f(%t: tensor<4x?xf32>) {
        %0 = tensor.cast %t : tensor<4x?xf32> to tensor<?x8xf32>
        return
      }

  bitcast:
    extends: Converting
    summary: Reads the bits of each element as another type.
    operands:
      source: tensor[AnyInteger | AnyFloat, ...]
    where:
      - width(source) == width(dest)
      - check: shape(source) == shape(dest)
        message: the shapes must agree where both are known
    results:
      dest: tensor[AnyInteger | AnyFloat, ...]
    example: |
      func.func @f(%t: tensor<4xf32>) {
        %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xui32>
        return
      }

  reshape:
    extends: Reshaping
    summary: Gives the elements of a tensor a shape that is itself a tensor.
    traits: [pure]
    operands:
      source: tensor[T, ...]
      shape: tensor[SignlessInteger | index, Rank]
    where:
      - check: product(shape(source)) == product(shape(result))
        message: the number of elements must stay the same
    results:
      result: tensor[T, ...]
    example: |
      func.func @f(%t: tensor<6xf32>, %shape: tensor<2xindex>) {
        %0 = tensor.reshape %t(%shape) : (tensor<6xf32>, tensor<2xindex>) -> tensor<2x3xf32>
        return
      }

  collapse_shape:
    extends: Collapsing
    summary: Merges each group of neighbouring axes into one.
    operands:
      src: Ranked & tensor[T, ...]
    results:
      result: Ranked & tensor[T, ...]
    infer:
      result: {hook: infer_collapse_shape}
    verify: verify_collapse_shape
    result_names: [collapsed]
    example: |
      func.func @f(%t: tensor<2x3x?xf32>) {
        %0 = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x?xf32> into tensor<6x?xf32>
        return
      }

  expand_shape:
    extends: Expanding
    summary: Splits each axis into a group of axes.
    operands:
      src: Ranked & tensor[T, ...]
    results:
      result: tensor[T, *static_output_shape]
    verify: verify_expand_shape
    result_names: [expanded]
    example: |
      func.func @f(%t: tensor<6x?xf32>, %n: index) {
        %0 = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 3, %n]
            : tensor<6x?xf32> into tensor<2x3x?xf32>
        return
      }

  concat:
    extends: Pure
    summary: Joins tensors along one axis.
    attributes: {dim: I64}
    operands:
      inputs: Variadic[Ranked & tensor[T, ...]]
    where:
      - dim >= 0
    let:
      Joined: concat(shapes(inputs), dim)
    results:
      result: tensor[T, *Joined]
    result_names: [concat]
    format: >-
      `dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<?x4xf32>) {
        %0 = tensor.concat dim(1) %a, %b : (tensor<2x3xf32>, tensor<?x4xf32>) -> tensor<2x7xf32>
        return
      }

  pad:
    extends: Pure
    summary: Surrounds a tensor with elements that a region gives.
    attributes:
      static_low: Mixed[low]
      static_high: Mixed[high]
      nofold: Unit
    operands:
      source: tensor[T, *S]
      low: Variadic[index]
      high: Variadic[index]
    let:
      Padded: "[a + size + b for a, size, b in zip(static_low, S, static_high)]"
    where:
      - check: len(static_low) == len(static_high) == len(S)
        message: each axis needs a low and a high amount
      - check: all(a >= 0 and b >= 0 for a, b in zip(static_low, static_high))
        message: an amount cannot be negative
      - check: all(is_known(a) or not is_known(b) for a, b in zip(shape(result), Padded))
        message: a size that follows from the amounts must be static
    results:
      result: tensor[T, *Padded]
    regions:
      region:
        blocks: one
        arguments: "[index for _ in S]"
        yields: [T]
        terminator: yield
    result_names: [padded]
    format: >-
      $source (`nofold` $nofold^)? `low` `` `[` $low `]` `high` `` `[` $high `]` $region
      attr-dict `:` type($source) `to` type($result)
    example: |
      func.func @f(%t: tensor<4x5xf32>, %zero: f32, %n: index) {
        %0 = tensor.pad %t low[1, 0] high[2, %n] {
        ^bb0(%i: index, %j: index):
          tensor.yield %zero : f32
        } : tensor<4x5xf32> to tensor<7x?xf32>
        return
      }
