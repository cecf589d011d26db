// Ops that move elements. Most read the values of constant operands.

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2x3xi1>, %b: !spirv.arm.tensor<2x4xi1>) -> !spirv.arm.tensor<2x7xi1> {
  // CHECK: -> !spirv.arm.tensor<2x7xi1>
  %0 = spirv.Tosa.Concat axis = 1, %a, %b
    : !spirv.arm.tensor<2x3xi1>, !spirv.arm.tensor<2x4xi1>
    -> !spirv.arm.tensor<2x7xi1>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2x7xi1>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2x3xi1>, %b: !spirv.arm.tensor<2x4xi1>) -> !spirv.arm.tensor<4x3xi1> {
  // expected-error @+1 {{differ off axis 0}}
  %0 = spirv.Tosa.Concat axis = 0, %a, %b
    : !spirv.arm.tensor<2x3xi1>, !spirv.arm.tensor<2x4xi1>
    -> !spirv.arm.tensor<4x3xi1>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<4x3xi1>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<2xf32>, %fill: !spirv.arm.tensor<1xf32>) -> !spirv.arm.tensor<9xf32> {
  %padding = spirv.Constant dense<1> : !spirv.arm.tensor<2xi32>
  // MLIR accepts this.
  // expected-error @+1 {{output must be !spirv.arm.tensor<4xf32>}}
  %0 = spirv.Tosa.Pad %x, %padding, %fill
    : !spirv.arm.tensor<2xf32>, !spirv.arm.tensor<2xi32>, !spirv.arm.tensor<1xf32>
    -> !spirv.arm.tensor<9xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<9xf32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<2xf32>, %padding: !spirv.arm.tensor<2xi32>, %fill: !spirv.arm.tensor<1xf32>) -> !spirv.arm.tensor<9xf32> {
  // Padding that is not a constant leaves the sizes open.
  // CHECK: -> !spirv.arm.tensor<9xf32>
  %0 = spirv.Tosa.Pad %x, %padding, %fill
    : !spirv.arm.tensor<2xf32>, !spirv.arm.tensor<2xi32>, !spirv.arm.tensor<1xf32>
    -> !spirv.arm.tensor<9xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<9xf32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<4xf32>, %fill: !spirv.arm.tensor<1xf32>) -> !spirv.arm.tensor<3xf32> {
  %padding = spirv.Constant dense<[-1, 0]> : !spirv.arm.tensor<2xi32>
  // MLIR accepts this.
  // expected-error @+1 {{min(P) >= 0}}
  %0 = spirv.Tosa.Pad %x, %padding, %fill
    : !spirv.arm.tensor<4xf32>, !spirv.arm.tensor<2xi32>, !spirv.arm.tensor<1xf32>
    -> !spirv.arm.tensor<3xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<3xf32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<6xi8>) -> !spirv.arm.tensor<2x3xi8> {
  %shape = spirv.Constant dense<[3, 2]> : !spirv.arm.tensor<2xi32>
  // MLIR accepts this.
  // expected-error @+1 {{output must be !spirv.arm.tensor<3x2xi8>}}
  %0 = spirv.Tosa.Reshape %x, %shape
    : !spirv.arm.tensor<6xi8>, !spirv.arm.tensor<2xi32>
    -> !spirv.arm.tensor<2x3xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2x3xi8>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<6xi8>, %shape: !spirv.arm.tensor<2xi32>) -> !spirv.arm.tensor<2x4xi8> {
  // expected-error @+1 {{the same number of elements}}
  %0 = spirv.Tosa.Reshape %x, %shape
    : !spirv.arm.tensor<6xi8>, !spirv.arm.tensor<2xi32>
    -> !spirv.arm.tensor<2x4xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2x4xi8>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<4xi8>) -> !spirv.arm.tensor<3xi8> {
  %start = spirv.Constant dense<2> : !spirv.arm.tensor<1xi32>
  %size = spirv.Constant dense<3> : !spirv.arm.tensor<1xi32>
  // MLIR accepts this.
  // expected-error @+1 {{the slice must end within the input}}
  %0 = spirv.Tosa.Slice %x, %start, %size
    : !spirv.arm.tensor<4xi8>, !spirv.arm.tensor<1xi32>, !spirv.arm.tensor<1xi32>
    -> !spirv.arm.tensor<3xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<3xi8>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<6xf32>) -> !spirv.arm.tensor<7xf32> {
  %times = spirv.Constant dense<2> : !spirv.arm.tensor<1xi32>
  // MLIR accepts this.
  // expected-error @+1 {{output must be !spirv.arm.tensor<12xf32>}}
  %0 = spirv.Tosa.Tile %x, %times
    : !spirv.arm.tensor<6xf32>, !spirv.arm.tensor<1xi32>
    -> !spirv.arm.tensor<7xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<7xf32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<2x2xi8>) -> !spirv.arm.tensor<2x2xi8> {
  // MLIR accepts this.
  // expected-error @+1 {{does not name each axis}}
  %0 = spirv.Tosa.Transpose perms = [0, 0], %x : !spirv.arm.tensor<2x2xi8> -> !spirv.arm.tensor<2x2xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2x2xi8>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x8x4xi8>, %at: !spirv.arm.tensor<1x2xi32>, %rows: !spirv.arm.tensor<1x3x4xi8>) -> !spirv.arm.tensor<1x8x4xi8> {
  // expected-error @+1 {{W is 2 in indices but 3 in input}}
  %0 = spirv.Tosa.Scatter %x, %at, %rows
    : !spirv.arm.tensor<1x8x4xi8>, !spirv.arm.tensor<1x2xi32>, !spirv.arm.tensor<1x3x4xi8>
    -> !spirv.arm.tensor<1x8x4xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x8x4xi8>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x2x2x1xi8>) -> !spirv.arm.tensor<1x3x3x1xi32> {
  %scale = spirv.Constant dense<[2, 1, 2, 1]> : !spirv.arm.tensor<4xi32>
  %offset = spirv.Constant dense<0> : !spirv.arm.tensor<2xi32>
  %border = spirv.Constant dense<0> : !spirv.arm.tensor<2xi32>
  // CHECK: mode = <Bilinear>
  %0 = spirv.Tosa.Resize mode = <Bilinear>, %x, %scale, %offset, %border
    : !spirv.arm.tensor<1x2x2x1xi8>, !spirv.arm.tensor<4xi32>, !spirv.arm.tensor<2xi32>, !spirv.arm.tensor<2xi32>
    -> !spirv.arm.tensor<1x3x3x1xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x3x3x1xi32>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x2x2x1xi8>, %scale: !spirv.arm.tensor<4xi32>, %offset: !spirv.arm.tensor<2xi32>, %border: !spirv.arm.tensor<2xi32>) -> !spirv.arm.tensor<1x3x3x1xi8> {
  // MLIR accepts this.
  // expected-error @+1 {{is not legal}}
  %0 = spirv.Tosa.Resize mode = <Bilinear>, %x, %scale, %offset, %border
    : !spirv.arm.tensor<1x2x2x1xi8>, !spirv.arm.tensor<4xi32>, !spirv.arm.tensor<2xi32>, !spirv.arm.tensor<2xi32>
    -> !spirv.arm.tensor<1x3x3x1xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x3x3x1xi8>
}

// -----

spirv.ARM.Graph @g(%x: !spirv.arm.tensor<1x2x2x1xi8>) -> !spirv.arm.tensor<1x5x5x1xi32> {
  %scale = spirv.Constant dense<[2, 1, 2, 1]> : !spirv.arm.tensor<4xi32>
  %offset = spirv.Constant dense<0> : !spirv.arm.tensor<2xi32>
  %border = spirv.Constant dense<2> : !spirv.arm.tensor<2xi32>
  // MLIR accepts this.
  // expected-error @+1 {{each border must be}}
  %0 = spirv.Tosa.Resize mode = <Bilinear>, %x, %scale, %offset, %border
    : !spirv.arm.tensor<1x2x2x1xi8>, !spirv.arm.tensor<4xi32>, !spirv.arm.tensor<2xi32>, !spirv.arm.tensor<2xi32>
    -> !spirv.arm.tensor<1x5x5x1xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x5x5x1xi32>
}
