opgen: 1
dialect: tosa
summary: The ops on small numbers whose scales, one for each block, are a tensor of their own.

bases:
  Blocks:
    extends: Pure
    attributes: {block_size: BlockSize}
    format: >-
      operands `block_size` `` $block_size attr-dict `:` functional-type(operands, results)

  BlocksOf32:
    extends: Blocks
    where:
      - block_size == "BLOCK_SIZE_32"

  DilationOperand:
    let:
      DH: constant(dilation)[0]
      DW: constant(dilation)[1]
    where:
      - min(DH, DW) >= 1

  # A list is either plain data, or data and its scales.
  OptionalScales:
    extends: Blocks
    where:
      - 1 <= len(given) <= 2
      - block_size == ("BLOCK_SIZE_32" if len(given) == 2 else "BLOCK_SIZE_1")
      - check: "[element(each) for each in types(output)] == [element(each) for each in given]"
        message: there must be an output for each input, with its element type
      - check: all(scales == data[:-1] + [data[-1] / 32] for data, scales in zip(shapes(output), shapes(output)[1:]))
        message: the output needs a scale for each block of 32

ops:
  cast_from_block_scaled:
    extends: BlocksOf32
    summary: Multiplies each block of 32 elements on the last axis by its scale.
    operands:
      input_data: TensorWithAxes & tensor[MxNumber, *S]
      input_scale: TensorWithAxes & tensor[f8E8M0FNU, *(S[:-1] + [S[-1] / 32])]
    builder: {element_type: Out}
    results:
      output_data: TensorWithAxes & tensor[Out, *S]
    example: |
      func.func @f(%a: tensor<4x64xf8E4M3FN>, %b: tensor<4x2xf8E8M0FNU>) {
        %0 = tosa.cast_from_block_scaled %a, %b block_size<BLOCK_SIZE_32>
          : (tensor<4x64xf8E4M3FN>, tensor<4x2xf8E8M0FNU>) -> tensor<4x64xf32>
        return
      }

  cast_to_block_scaled:
    extends: BlocksOf32
    summary: Splits each block of 32 elements on the last axis into a scale and small numbers.
    operands:
      input_data: TensorWithAxes & tensor[_, *S]
    builder: {element_type: Out}
    where:
      - Out in MxNumber
    results:
      output_data: TensorWithAxes & tensor[Out, *S]
      output_scale: TensorWithAxes & tensor[f8E8M0FNU, *(S[:-1] + [S[-1] / 32])]
    result_names: [output_data, output_scale]
    example: |
      func.func @f(%a: tensor<4x64xf32>) {
        %output_data, %output_scale = tosa.cast_to_block_scaled %a block_size<BLOCK_SIZE_32>
          : (tensor<4x64xf32>) -> (tensor<4x64xf8E4M3FN>, tensor<4x2xf8E8M0FNU>)
        return
      }

  matmul_t_block_scaled:
    extends: BlocksOf32
    class: MatMulTBlockScaled
    summary: Multiplies each block-scaled matrix of `a` by the transpose of one of `b`.
    operands:
      a_data: Tensor & tensor[T & MxNumber, N, H, C]
      a_scale: Tensor & tensor[f8E8M0FNU, N, H, blocks]
      b_data: Tensor & tensor[T, D, W, C]
      b_scale: Tensor & tensor[f8E8M0FNU, D, W, blocks]
    where:
      - D == N or D == 1
      - blocks == C / 32
    results:
      output_data: Tensor & tensor[_, N, H, W]
    infer:
      output_data: tensor[f32, N, H, W]
    implements:
      Cost:
        macs: N * H * W * C
        parameter_operands: "[a_data, b_data]"
    example: |
      func.func @f(%a: tensor<1x2x32xf8E4M3FN>, %b: tensor<1x2x1xf8E8M0FNU>, %c: tensor<1x4x32xf8E4M3FN>, %d: tensor<1x4x1xf8E8M0FNU>) {
        %0 = tosa.matmul_t_block_scaled %a, %b, %c, %d block_size<BLOCK_SIZE_32>
          : (tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x4x32xf8E4M3FN>, tensor<1x4x1xf8E8M0FNU>) -> tensor<1x2x4xf32>
        return
      }

  conv2d_block_scaled:
    extends: [BlocksOf32, PaddingOperands, DilationOperand, Conv2DSizes]
    class: Conv2DBlockScaled
    summary: Convolves a block-scaled NHWC image with block-scaled filters.
    operands:
      input_data: Tensor & tensor[T & MxNumber, N, IH, IW, IC]
      input_scale: Tensor & tensor[f8E8M0FNU, N, IH, IW, blocks]
      weight_data: Tensor & tensor[T, OC, KH, KW, IC]
      weight_scale: Tensor & tensor[f8E8M0FNU, OC, KH, KW, blocks]
      bias: Tensor & tensor[Out, BC]
      pad: Shape[4]
      stride: Shape[2]
      dilation: Shape[2]
    where:
      - blocks == IC / 32
      - BC == OC or BC == 1
    results:
      output: Tensor & tensor[Out, N, OH, OW, OC]
    implements:
      Cost:
        macs: N * OH * OW * OC * KH * KW * IC
        parameter_operands: "[weight_data, bias]"
    example: |
      func.func @f(%a: tensor<1x4x4x32xf8E4M3FN>, %b: tensor<1x4x4x1xf8E8M0FNU>, %c: tensor<8x3x3x32xf8E4M3FN>, %d: tensor<8x3x3x1xf8E8M0FNU>, %e: tensor<8xf32>) {
        %0 = tosa.const_shape values(dense<0> : tensor<4xindex>) : () -> !tosa.shape<4>
        %1 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
        %3 = tosa.conv2d_block_scaled %a, %b, %c, %d, %e, %0, %1, %2 block_size<BLOCK_SIZE_32>
          : (tensor<1x4x4x32xf8E4M3FN>, tensor<1x4x4x1xf8E8M0FNU>, tensor<8x3x3x32xf8E4M3FN>, tensor<8x3x3x1xf8E8M0FNU>, tensor<8xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x8xf32>
        return
      }

  reshape_block_scaled:
    extends: OptionalScales
    summary: Gives data another shape, and its scales, if any, the shape that goes with it.
    traits: [takes_shapes]
    operands:
      input: Variadic[Tensor]
      new_value_shape: Shape[count]
    let:
      given: types(input)
    where:
      - len(input) == 1 or constant(new_value_shape)[-1] % 32 == 0
      - all(rank(each) == count for each in types(output))
      - check: all(n == -1 or n == size for n, size in zip(constant(new_value_shape), shapes(output)[0]))
        message: the output must have the sizes that the shape gives
      - check: all(product(old) == product(new) for old, new in zip(shapes(input), shapes(output)))
        message: an input and its output must have the same number of elements
    results:
      output: Variadic[Tensor]
    example: |
      func.func @f(%a: tensor<4x32xf8E4M3FN>, %b: tensor<4x1xf8E8M0FNU>) {
        %0 = tosa.const_shape values(dense<[2, 64]> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1:2 = tosa.reshape_block_scaled %a, %b, %0 block_size<BLOCK_SIZE_32>
          : (tensor<4x32xf8E4M3FN>, tensor<4x1xf8E8M0FNU>, !tosa.shape<2>) -> (tensor<2x64xf8E4M3FN>, tensor<2x2xf8E8M0FNU>)
        return
      }

  row_gather_block_scaled:
    extends: OptionalScales
    summary: Picks `row_count` neighbouring rows for each index out of data and its scales, if any.
    operands:
      values: Variadic[Tensor & tensor[_, _, _, _]]
      indices: Tensor & tensor[i32 | i64, N, W]
      row_count: OneElement & tensor[i32, ...]
    let:
      given: types(values)
      count: constant(row_count)[0]
    where:
      - count >= 1
      - check: all(old[:2] == [N, shapes(values)[0][1]] for old in shapes(values))
        message: the data and its scales must have the same rows, in a batch for each of the indices'
      - check: all(new == [N, W * count, old[2]] for old, new in zip(shapes(values), shapes(output)))
        message: each output needs row_count rows of its input for each index
    results:
      output: Variadic[Tensor & tensor[_, _, _, _]]
    example: |
      func.func @f(%a: tensor<1x8x32xf8E4M3FN>, %b: tensor<1x8x1xf8E8M0FNU>, %c: tensor<1x3xi32>) {
        %0 = tosa.const values(dense<2> : tensor<1xi32>) : () -> tensor<1xi32>
        %1:2 = tosa.row_gather_block_scaled %a, %b, %c, %0 block_size<BLOCK_SIZE_32>
          : (tensor<1x8x32xf8E4M3FN>, tensor<1x8x1xf8E8M0FNU>, tensor<1x3xi32>, tensor<1xi32>) -> (tensor<1x6x32xf8E4M3FN>, tensor<1x6x1xf8E8M0FNU>)
        return
      }
