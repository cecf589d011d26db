// Convolutions, pools, products, transforms and reductions.

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x7x7x3xi8>, %w: !spirv.arm.tensor<8x3x3x3xi8>, %b: !spirv.arm.tensor<1xi32>, %x_zp: !spirv.arm.tensor<1xi8>, %w_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<1x4x4x8xi32> {
  // CHECK: stride = [2, 2], dilation = [1, 1], acc_type = <INT32>
  %0 = spirv.Tosa.Conv2D pad = [1, 1, 1, 1], stride = [2, 2], dilation = [1, 1], acc_type = <INT32>, local_bound = false, %x, %w, %b, %x_zp, %w_zp
    : !spirv.arm.tensor<1x7x7x3xi8>, !spirv.arm.tensor<8x3x3x3xi8>, !spirv.arm.tensor<1xi32>, !spirv.arm.tensor<1xi8>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<1x4x4x8xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x4x4x8xi32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<?x?x?x?xi8>, %w: !spirv.arm.tensor<8x3x3x3xi8>, %b: !spirv.arm.tensor<8xi32>, %x_zp: !spirv.arm.tensor<1xi8>, %w_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<1x9x9x8xi32> {
  // CHECK: -> !spirv.arm.tensor<1x9x9x8xi32>
  %0 = spirv.Tosa.Conv2D pad = [1, 1, 1, 1], stride = [2, 2], dilation = [1, 1], acc_type = <INT32>, local_bound = false, %x, %w, %b, %x_zp, %w_zp
    : !spirv.arm.tensor<?x?x?x?xi8>, !spirv.arm.tensor<8x3x3x3xi8>, !spirv.arm.tensor<8xi32>, !spirv.arm.tensor<1xi8>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<1x9x9x8xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x9x9x8xi32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x8x7x3xi8>, %w: !spirv.arm.tensor<8x3x3x3xi8>, %b: !spirv.arm.tensor<8xi32>, %x_zp: !spirv.arm.tensor<1xi8>, %w_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<?x?x?x?xi32> {
  // expected-error @+1 {{OH is not whole}}
  %0 = spirv.Tosa.Conv2D pad = [1, 1, 1, 1], stride = [2, 2], dilation = [1, 1], acc_type = <INT32>, local_bound = false, %x, %w, %b, %x_zp, %w_zp
    : !spirv.arm.tensor<1x8x7x3xi8>, !spirv.arm.tensor<8x3x3x3xi8>, !spirv.arm.tensor<8xi32>, !spirv.arm.tensor<1xi8>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<?x?x?x?xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<?x?x?x?xi32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x7x7x3xi8>, %w: !spirv.arm.tensor<8x3x3x4xi8>, %b: !spirv.arm.tensor<8xi32>, %x_zp: !spirv.arm.tensor<1xi8>, %w_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<1x4x4x8xi32> {
  // expected-error @+1 {{IC is 3 in input but 4 in weight}}
  %0 = spirv.Tosa.Conv2D pad = [1, 1, 1, 1], stride = [2, 2], dilation = [1, 1], acc_type = <INT32>, local_bound = false, %x, %w, %b, %x_zp, %w_zp
    : !spirv.arm.tensor<1x7x7x3xi8>, !spirv.arm.tensor<8x3x3x4xi8>, !spirv.arm.tensor<8xi32>, !spirv.arm.tensor<1xi8>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<1x4x4x8xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x4x4x8xi32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x7x7x3xi8>, %w: !spirv.arm.tensor<8x3x3x3xi8>, %b: !spirv.arm.tensor<2xi32>, %x_zp: !spirv.arm.tensor<1xi8>, %w_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<1x4x4x8xi32> {
  // expected-error @+1 {{BC is 2, OC is 8}}
  %0 = spirv.Tosa.Conv2D pad = [1, 1, 1, 1], stride = [2, 2], dilation = [1, 1], acc_type = <INT32>, local_bound = false, %x, %w, %b, %x_zp, %w_zp
    : !spirv.arm.tensor<1x7x7x3xi8>, !spirv.arm.tensor<8x3x3x3xi8>, !spirv.arm.tensor<2xi32>, !spirv.arm.tensor<1xi8>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<1x4x4x8xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x4x4x8xi32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x7x7x3xi8>, %w: !spirv.arm.tensor<8x3x3x3xi8>, %b: !spirv.arm.tensor<8xi32>, %x_zp: !spirv.arm.tensor<1xi8>, %w_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<1x4x4x8xi32> {
  // expected-error @+1 {{is not legal}}
  %0 = spirv.Tosa.Conv2D pad = [1, 1, 1, 1], stride = [2, 2], dilation = [1, 1], acc_type = <FP32>, local_bound = false, %x, %w, %b, %x_zp, %w_zp
    : !spirv.arm.tensor<1x7x7x3xi8>, !spirv.arm.tensor<8x3x3x3xi8>, !spirv.arm.tensor<8xi32>, !spirv.arm.tensor<1xi8>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<1x4x4x8xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x4x4x8xi32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x7x7x3xi8>, %w: !spirv.arm.tensor<8x3x3x3xi8>, %b: !spirv.arm.tensor<8xi32>, %x_zp: !spirv.arm.tensor<1xi8>, %w_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<1x6x9x8xi32> {
  // expected-error @+1 {{min(top, bottom) > -KH}}
  %0 = spirv.Tosa.TransposeConv2D out_pad = [-3, 0, 0, 0], stride = [1, 1], acc_type = <INT32>, local_bound = false, %x, %w, %b, %x_zp, %w_zp
    : !spirv.arm.tensor<1x7x7x3xi8>, !spirv.arm.tensor<8x3x3x3xi8>, !spirv.arm.tensor<8xi32>, !spirv.arm.tensor<1xi8>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<1x6x9x8xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x6x9x8xi32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x4x4x3xi8>) -> !spirv.arm.tensor<1x4x3x3xi8> {
  // CHECK: pad = [1, 0, 0, 0]
  %0 = spirv.Tosa.MaxPool2D kernel = [2, 2], stride = [1, 1], pad = [1, 0, 0, 0], nan_mode = <Propagate>, %x
    : !spirv.arm.tensor<1x4x4x3xi8>
    -> !spirv.arm.tensor<1x4x3x3xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x4x3x3xi8>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x4x4x3xi8>) -> !spirv.arm.tensor<1x5x3x3xi8> {
  // expected-error @+1 {{max(top, bottom) < KH}}
  %0 = spirv.Tosa.MaxPool2D kernel = [2, 2], stride = [1, 1], pad = [2, 0, 0, 0], nan_mode = <Propagate>, %x
    : !spirv.arm.tensor<1x4x4x3xi8>
    -> !spirv.arm.tensor<1x5x3x3xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x5x3x3xi8>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<1x2x3xi8>, %b: !spirv.arm.tensor<1x4x5xi8>, %a_zp: !spirv.arm.tensor<1xi8>, %b_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<1x2x5xi32> {
  // expected-error @+1 {{C is 3 in A but 4 in B}}
  %0 = spirv.Tosa.MatMul %a, %b, %a_zp, %b_zp
    : !spirv.arm.tensor<1x2x3xi8>, !spirv.arm.tensor<1x4x5xi8>, !spirv.arm.tensor<1xi8>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<1x2x5xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x2x5xi32>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<1x2x3xf16>, %b: !spirv.arm.tensor<1x3x5xf16>, %a_zp: !spirv.arm.tensor<1xf16>) -> !spirv.arm.tensor<1x2x5xf32> {
  %b_zp = spirv.Constant dense<0.5> : !spirv.arm.tensor<1xf16>
  // MLIR accepts this.
  // expected-error @+1 {{is_zero(B_zp)}}
  %0 = spirv.Tosa.MatMul %a, %b, %a_zp, %b_zp
    : !spirv.arm.tensor<1x2x3xf16>, !spirv.arm.tensor<1x3x5xf16>, !spirv.arm.tensor<1xf16>, !spirv.arm.tensor<1xf16>
    -> !spirv.arm.tensor<1x2x5xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x2x5xf32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x4x6xf32>) -> !spirv.arm.tensor<1x4x6xf32> {
  // expected-error @+1 {{is_power_of_two(W)}}
  %0 = spirv.Tosa.RFFT2D local_bound = false, %x
    : !spirv.arm.tensor<1x4x6xf32>
    -> !spirv.struct<(!spirv.arm.tensor<1x4x4xf32>, !spirv.arm.tensor<1x4x4xf32>)>
  spirv.ARM.GraphOutputs %x : !spirv.arm.tensor<1x4x6xf32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<5xi8>) -> !spirv.arm.tensor<1xi32> {
  // CHECK: -> !spirv.arm.tensor<1xi32>
  %0 = spirv.Tosa.ArgMax axis = 0, nan_mode = <Ignore>, %x : !spirv.arm.tensor<5xi8> -> !spirv.arm.tensor<1xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1xi32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<2x3xi8>) -> !spirv.arm.tensor<9xi32> {
  // MLIR accepts this.
  // expected-error @+1 {{output must be !spirv.arm.tensor<2xi32>}}
  %0 = spirv.Tosa.ArgMax axis = 1, nan_mode = <Ignore>, %x
    : !spirv.arm.tensor<2x3xi8>
    -> !spirv.arm.tensor<9xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<9xi32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<2x3xf32>) -> !spirv.arm.tensor<2x3xf32> {
  // expected-error @+1 {{has no axis 2}}
  %0 = spirv.Tosa.ReduceSum axis = 2, %x : !spirv.arm.tensor<2x3xf32> -> !spirv.arm.tensor<2x3xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2x3xf32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<?xf32>) -> !spirv.arm.tensor<2xf32> {
  // MLIR accepts this.
  // expected-error @+1 {{output must be !spirv.arm.tensor<1xf32>}}
  %0 = spirv.Tosa.ReduceSum axis = 0, %x : !spirv.arm.tensor<?xf32> -> !spirv.arm.tensor<2xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xf32>
}
