opgen: 1
dialect: tosa
summary: Pools and convolutions.

# Of a result's sizes, MLIR checks only those that the window slides along.
bases:
  Pool:
    extends: Pure
    operands:
      input: Tensor & tensor[T, N, IH, IW, C]
    results:
      output: Tensor & tensor[T, _, OH, OW, _]
    infer:
      output: tensor[T, N, OH, OW, C]

  FixedWindow:
    attributes:
      kernel: Ints[KH, KW]
      stride: Ints[SH, SW]
      pad: Ints[top, bottom, left, right]

  PaddingOperands:
    traits: [takes_shapes]
    let:
      SH: constant(stride)[0]
      SW: constant(stride)[1]
      top: constant(pad)[0]
      bottom: constant(pad)[1]
      left: constant(pad)[2]
      right: constant(pad)[3]
    where:
      - min(SH, SW) >= 1
      - min(top, bottom, left, right) >= 0

  AdaptiveWindow:
    extends: PaddingOperands
    operands:
      kernel: Shape[2]
      stride: Shape[2]
      pad: Shape[4]
    let:
      KH: constant(kernel)[0]
      KW: constant(kernel)[1]
    where:
      - min(KH, KW) >= 1

  Average:
    extends: [Pool, InputZeroPoint, OutputZeroPoint]
    attributes:
      acc_type: Type[Acc & Accumulator]
    where:
      - check: Z not in Integer or Acc == i32
        message: integers are summed in i32
      - check: Z not in f16 | bf16 | f32 or Acc == f32 or Z == Acc == f16
        message: floats are summed in f32, or f16 in f16

  Convolution:
    extends: Pure
    attributes:
      acc_type: Type[Acc & Accumulator]
      local_bound: Optional[Bool]
    operands:
      input: Tensor & tensor[T, N, IH, IW, _]
      weight: Tensor & tensor[Weight, OC, KH, KW, _]
      bias: Tensor & tensor[Bias, BC]
      input_zp: OneElement & tensor[Z, ...]
      weight_zp: OneElement & tensor[WZ, ...]
    where:
      - Z == scalar_type(T)
      - WZ == scalar_type(Weight)
      - Z in Byte or is_zero(input_zp)
      - WZ in Byte or is_zero(weight_zp)
      - check: (Z in AnyFloat) == (WZ in AnyFloat)
        message: the input and the weights must both be floats, or neither
      - check: Bias == Out or Bias not in AnyFloat or Out not in AnyFloat
        message: a float bias must have the type of a float output
      - BC == channels or BC == 1
    results:
      output: Tensor & tensor[Out, _, OH, OW, channels]
    infer:
      output: tensor[Bias, N, OH, OW, OC]
    literals:
      weight: tensor[i8 if element(input) == i16 else element(input), *sizes]
      bias: >-
        tensor[i32 if element(input) == i8 else i48 if element(input) == i16
        else f16 if width(input) == 8 else element(input), *sizes]
      input_zp: tensor[element(input), 1]
      weight_zp: tensor[element(weight), 1]
    defaults:
      acc_type: >-
        i32 if element(input) == i8 else i48 if element(input) == i16
        else f16 if element(input) in f8E4M3FN | f8E5M2 else f32

  DilatedWindow:
    attributes:
      pad: Ints[top, bottom, left, right]
      stride: Ints[SH, SW]
      dilation: Ints[DH, DW]

  DilatedConvolution:
    extends: [DilatedWindow, Convolution]
    format: >-
      operands `pad` `(` $pad `)` `stride` `(` $stride `)` `dilation` `(` $dilation `)`
      `acc_type` `(` $acc_type `)` ` ` (`local_bound` `(` $local_bound^ `)`)?
      attr-dict `:` functional-type(operands, results)

ops:
  avg_pool2d:
    extends: [FixedWindow, Average, AvgPool2D]
    class: AvgPool2D
    format: >-
      operands `kernel` `(` $kernel `)` `stride` `(` $stride `)` `pad` `(` $pad `)`
      `acc_type` `(` $acc_type `)` attr-dict `:` functional-type(operands, results)
    literals:
      input_zp: tensor[element(input), 1]
      output_zp: tensor[element(input), 1]
    defaults:
      acc_type: >-
        f16 if element(input) in f8E4M3FN | f8E5M2 else f32 if element(input) in AnyFloat else i32
    example: |
      func.func @f(%a: tensor<1x4x4x3xi8>) {
        %0 = tosa.const values(dense<-3> : tensor<1xi8>) : () -> tensor<1xi8>
        %1 = tosa.const values(dense<5> : tensor<1xi8>) : () -> tensor<1xi8>
        %2 = tosa.avg_pool2d %a, %0, %1 kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0]) acc_type(i32)
          : (tensor<1x4x4x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x3xi8>
        return
      }

  avg_pool2d_adaptive:
    extends: [Average, AdaptiveWindow, PoolSizes]
    class: AvgPool2DAdaptive
    summary: The mean of each window of an NHWC image, with the window given by shapes.
    computes:
      numpy: >-
        opgen.evaluate.kernels.average_pool(
        input, input_zp, output_zp, kernel, stride, pad, Acc)
    format: >-
      operands `acc_type` `(` $acc_type `)` attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: tensor<1x4x4x3xf32>, %b: tensor<1xf32>, %c: tensor<1xf32>) {
        %0 = tosa.const_shape values(dense<3> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.const_shape values(dense<[1, 0, 1, 0]> : tensor<4xindex>) : () -> !tosa.shape<4>
        %3 = tosa.avg_pool2d_adaptive %a, %b, %c, %0, %1, %2 acc_type(f32)
          : (tensor<1x4x4x3xf32>, tensor<1xf32>, tensor<1xf32>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x3x3x3xf32>
        return
      }

  max_pool2d:
    extends: [FixedWindow, Pool, WithNanMode, MaxPool2D]
    class: MaxPool2D
    format: >-
      operands `kernel` `(` $kernel `)` `stride` `(` $stride `)` `pad` `(` $pad `)`
      (`nan_mode` `` $nan_mode^)? attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: tensor<1x4x4x3xf32>) {
        %0 = tosa.max_pool2d %a kernel([2, 2]) stride([2, 2]) pad([0, 0, 0, 0])
          : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
        return
      }

  max_pool2d_adaptive:
    extends: [Pool, AdaptiveWindow, WithNanMode, PoolSizes]
    class: MaxPool2DAdaptive
    summary: The largest element of each window of an NHWC image, with the window given by shapes.
    computes:
      numpy: opgen.evaluate.kernels.max_pool(input, kernel, stride, pad, ignores_nan)
    example: |
      func.func @f(%a: tensor<1x4x4x3xi8>) {
        %0 = tosa.const_shape values(dense<3> : tensor<2xindex>) : () -> !tosa.shape<2>
        %1 = tosa.const_shape values(dense<1> : tensor<2xindex>) : () -> !tosa.shape<2>
        %2 = tosa.const_shape values(dense<[1, 0, 1, 0]> : tensor<4xindex>) : () -> !tosa.shape<4>
        %3 = tosa.max_pool2d_adaptive %a, %0, %1, %2 : (tensor<1x4x4x3xi8>, !tosa.shape<2>, !tosa.shape<2>, !tosa.shape<4>) -> tensor<1x3x3x3xi8>
        return
      }

  conv2d:
    extends: [DilatedConvolution, Conv2D]
    class: Conv2D
    example: |
      func.func @f(%a: tensor<1x5x5x3xi8>, %b: tensor<8x3x3x3xi8>, %c: tensor<8xi32>) {
        %0 = tosa.const values(dense<-128> : tensor<1xi8>) : () -> tensor<1xi8>
        %1 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
        %2 = tosa.conv2d %a, %b, %c, %0, %1 pad([0, 0, 0, 0]) stride([1, 1]) dilation([1, 1]) acc_type(i32)
          : (tensor<1x5x5x3xi8>, tensor<8x3x3x3xi8>, tensor<8xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x3x8xi32>
        return
      }

  conv3d:
    extends: [DilatedConvolution, Conv3D]
    class: Conv3D
    attributes:
      pad: Ints[front, back, top, bottom, left, right]
      stride: Ints[SD, SH, SW]
      dilation: Ints[DD, DH, DW]
    operands:
      input: Tensor & tensor[T, N, ID, IH, IW, _]
      weight: Tensor & tensor[Weight, OC, KD, KH, KW, _]
    results:
      output: Tensor & tensor[Out, _, OD, OH, OW, channels]
    infer:
      output: tensor[Bias, N, OD, OH, OW, OC]
    example: |
      func.func @f(%a: tensor<1x5x5x5x3xf32>, %b: tensor<8x3x3x3x3xf32>, %c: tensor<8xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
        %0 = tosa.conv3d %a, %b, %c, %d, %e pad([0, 0, 0, 0, 0, 0]) stride([1, 1, 1]) dilation([1, 1, 1]) acc_type(f32) local_bound(true)
          : (tensor<1x5x5x5x3xf32>, tensor<8x3x3x3x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x3x8xf32>
        return
      }

  depthwise_conv2d:
    extends: [DilatedConvolution, DepthwiseConv2D]
    class: DepthwiseConv2D
    operands:
      weight: Tensor & tensor[Weight, KH, KW, IC, M]
    example: |
      func.func @f(%a: tensor<1x5x5x3xf32>, %b: tensor<3x3x3x2xf32>, %c: tensor<6xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
        %0 = tosa.depthwise_conv2d %a, %b, %c, %d, %e pad([0, 0, 0, 0]) stride([2, 2]) dilation([1, 1]) acc_type(f32)
          : (tensor<1x5x5x3xf32>, tensor<3x3x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x6xf32>
        return
      }

  transpose_conv2d:
    extends: [Convolution, TransposeConv2D]
    class: TransposeConv2D
    attributes:
      out_pad: Ints[top, bottom, left, right]
      stride: Ints[SH, SW]
    format: >-
      operands `out_pad` `(` $out_pad `)` `stride` `(` $stride `)`
      `acc_type` `(` $acc_type `)` ` ` (`local_bound` `(` $local_bound^ `)`)?
      attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: tensor<1x2x2x3xf32>, %b: tensor<8x3x3x3xf32>, %c: tensor<8xf32>, %d: tensor<1xf32>, %e: tensor<1xf32>) {
        %0 = tosa.transpose_conv2d %a, %b, %c, %d, %e out_pad([0, 0, 0, 0]) stride([2, 2]) acc_type(f32)
          : (tensor<1x2x2x3xf32>, tensor<8x3x3x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x5x8xf32>
        return
      }
