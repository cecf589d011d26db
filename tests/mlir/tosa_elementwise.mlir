// Elementwise ops, comparisons and conversions.

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2x1xf32>, %b: !spirv.arm.tensor<1x3xf32>) -> !spirv.arm.tensor<2x3xf32> {
  // CHECK: %0 = spirv.Tosa.Add %arg0, %arg1 :
  %0 = spirv.Tosa.Add %a, %b
    : !spirv.arm.tensor<2x1xf32>, !spirv.arm.tensor<1x3xf32>
    -> !spirv.arm.tensor<2x3xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2x3xf32>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<1xf16>, %b: !spirv.arm.tensor<?xf16>) -> !spirv.arm.tensor<9xi1> {
  // A dynamic size agrees with any other.
  // CHECK: -> !spirv.arm.tensor<9xi1>
  %0 = spirv.Tosa.Equal %a, %b : !spirv.arm.tensor<1xf16>, !spirv.arm.tensor<?xf16> -> !spirv.arm.tensor<9xi1>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<9xi1>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xf32>, %b: !spirv.arm.tensor<3xf32>) -> !spirv.arm.tensor<3xf32> {
  // expected-error @+1 {{the shapes [2] and [3] do not broadcast}}
  %0 = spirv.Tosa.Sub %a, %b : !spirv.arm.tensor<2xf32>, !spirv.arm.tensor<3xf32> -> !spirv.arm.tensor<3xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<3xf32>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xf32>, %b: !spirv.arm.tensor<3xf32>) -> !spirv.arm.tensor<?xf32> {
  // MLIR accepts this.
  // expected-error @+1 {{the shapes [2] and [3] do not broadcast}}
  %0 = spirv.Tosa.Sub %a, %b : !spirv.arm.tensor<2xf32>, !spirv.arm.tensor<3xf32> -> !spirv.arm.tensor<?xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<?xf32>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<3xf32>, %b: !spirv.arm.tensor<2x3xf32>) -> !spirv.arm.tensor<2x3xi1> {
  // MLIR accepts this.
  // expected-error @+1 {{differ in rank}}
  %0 = spirv.Tosa.Greater %a, %b
    : !spirv.arm.tensor<3xf32>, !spirv.arm.tensor<2x3xf32>
    -> !spirv.arm.tensor<2x3xi1>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2x3xi1>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xi8>, %b: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> {
  // expected-error @+1 {{T = i8 is not legal}}
  %0 = spirv.Tosa.Add %a, %b : !spirv.arm.tensor<2xi8>, !spirv.arm.tensor<2xi8> -> !spirv.arm.tensor<2xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xi8>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xui8>, %b: !spirv.arm.tensor<2xui8>) -> !spirv.arm.tensor<2xui8> {
  // MLIR accepts this.
  // expected-error @+1 {{T = ui8 is not legal}}
  %0 = spirv.Tosa.BitwiseAnd %a, %b
    : !spirv.arm.tensor<2xui8>, !spirv.arm.tensor<2xui8>
    -> !spirv.arm.tensor<2xui8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xui8>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xf32>) -> !spirv.arm.tensor<?xf32> {
  // expected-error @+1 {{output must be}}
  %0 = spirv.Tosa.Exp %a : !spirv.arm.tensor<2xf32> -> !spirv.arm.tensor<?xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<?xf32>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<1x1x1x1x1x1x1xf32>) -> !spirv.arm.tensor<1x1x1x1x1x1x1xf32> {
  // expected-error @+1 {{len(S) <= 6}}
  %0 = spirv.Tosa.Exp %a : !spirv.arm.tensor<1x1x1x1x1x1x1xf32> -> !spirv.arm.tensor<1x1x1x1x1x1x1xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<1x1x1x1x1x1x1xf32>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> {
  // CHECK: min_val = -3 : i8, max_val = 5 : i8, nan_mode = <Ignore>
  %0 = spirv.Tosa.Clamp min_val = 253 : i8, max_val = 5 : i8, nan_mode = <Ignore>, %a
    : !spirv.arm.tensor<2xi8>
    -> !spirv.arm.tensor<2xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xi8>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xf32>) -> !spirv.arm.tensor<2xf32> {
  // expected-error @+1 {{min_val <= max_val}}
  %0 = spirv.Tosa.Clamp min_val = 0x7FC00000 : f32, max_val = 1.0 : f32, nan_mode = <Ignore>, %a
    : !spirv.arm.tensor<2xf32>
    -> !spirv.arm.tensor<2xf32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xf32>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xi32>, %out_zp: !spirv.arm.tensor<1xi32>) -> !spirv.arm.tensor<2xi32> {
  %zp = spirv.Constant dense<1> : !spirv.arm.tensor<1xi32>
  // MLIR accepts this.
  // expected-error @+1 {{is_zero(input1_zp)}}
  %0 = spirv.Tosa.Negate %a, %zp, %out_zp
    : !spirv.arm.tensor<2xi32>, !spirv.arm.tensor<1xi32>, !spirv.arm.tensor<1xi32>
    -> !spirv.arm.tensor<2xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xi32>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xi32>, %zp: !spirv.arm.tensor<1xi32>, %out_zp: !spirv.arm.tensor<1xi32>) -> !spirv.arm.tensor<2xi32> {
  // The value of an argument is not known, so it may be zero.
  // CHECK: spirv.Tosa.Negate
  %0 = spirv.Tosa.Negate %a, %zp, %out_zp
    : !spirv.arm.tensor<2xi32>, !spirv.arm.tensor<1xi32>, !spirv.arm.tensor<1xi32>
    -> !spirv.arm.tensor<2xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xi32>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xi16>, %table: !spirv.arm.tensor<256xi16>) -> !spirv.arm.tensor<2xi32> {
  // expected-error @+1 {{entries is}}
  %0 = spirv.Tosa.Table %a, %table
    : !spirv.arm.tensor<2xi16>, !spirv.arm.tensor<256xi16>
    -> !spirv.arm.tensor<2xi32>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xi32>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<2xf16>) -> !spirv.arm.tensor<2xbf16> {
  // expected-error @+1 {{is not legal}}
  %0 = spirv.Tosa.Cast %a : !spirv.arm.tensor<2xf16> -> !spirv.arm.tensor<2xbf16>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<2xbf16>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<3xi16>, %m: !spirv.arm.tensor<3xi32>, %s: !spirv.arm.tensor<3xi8>, %out_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<3xi8> {
  %zp = spirv.Constant dense<32768> : !spirv.arm.tensor<1xi16>
  // CHECK: %cst = spirv.Constant dense<-32768>
  %0 = spirv.Tosa.Rescale scale32 = true, rounding_mode = <SingleRound>, per_channel = true, input_unsigned = true, output_unsigned = false, %a, %m, %s, %zp, %out_zp
    : !spirv.arm.tensor<3xi16>, !spirv.arm.tensor<3xi32>, !spirv.arm.tensor<3xi8>, !spirv.arm.tensor<1xi16>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<3xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<3xi8>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<3xi16>, %m: !spirv.arm.tensor<3xi32>, %s: !spirv.arm.tensor<3xi8>, %out_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<3xi8> {
  %zp = spirv.Constant dense<7> : !spirv.arm.tensor<1xi16>
  // MLIR accepts this.
  // expected-error @+1 {{input_zp must be 0}}
  %0 = spirv.Tosa.Rescale scale32 = true, rounding_mode = <SingleRound>, per_channel = true, input_unsigned = true, output_unsigned = false, %a, %m, %s, %zp, %out_zp
    : !spirv.arm.tensor<3xi16>, !spirv.arm.tensor<3xi32>, !spirv.arm.tensor<3xi8>, !spirv.arm.tensor<1xi16>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<3xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<3xi8>
}

// -----

spirv.ARM.Graph @g(%a: !spirv.arm.tensor<3xi8>, %m: !spirv.arm.tensor<1xi16>, %s: !spirv.arm.tensor<1xi8>, %zp: !spirv.arm.tensor<1xi8>, %out_zp: !spirv.arm.tensor<1xi8>) -> !spirv.arm.tensor<3xi8> {
  // MLIR accepts this.
  // expected-error @+1 {{DoubleRound}}
  %0 = spirv.Tosa.Rescale scale32 = false, rounding_mode = <DoubleRound>, per_channel = false, input_unsigned = false, output_unsigned = false, %a, %m, %s, %zp, %out_zp
    : !spirv.arm.tensor<3xi8>, !spirv.arm.tensor<1xi16>, !spirv.arm.tensor<1xi8>, !spirv.arm.tensor<1xi8>, !spirv.arm.tensor<1xi8>
    -> !spirv.arm.tensor<3xi8>
  spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<3xi8>
}
