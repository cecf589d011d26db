// The dictionary of a named op: discardable attributes first, then properties.

func.func @f(%x: tensor<1x8x2xf32>, %w: tensor<3x2x4xf32>, %y: tensor<1x3x4xf32>) {
  // CHECK: {also, note = 1 : i64, tag, dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>}
  %0 = linalg.conv_1d_nwc_wcf
    {tag, strides = dense<2> : tensor<1xi64>, note = 1, dilations = dense<1> : tensor<1xi64>, also}
    ins(%x, %w : tensor<1x8x2xf32>, tensor<3x2x4xf32>) outs(%y : tensor<1x3x4xf32>)
    -> tensor<1x3x4xf32>
  return
}

// -----

func.func @f(%a: memref<2x2xi8>, %b: memref<2x2xi32>) {
  // CHECK: linalg.copy {tag, cast = #linalg.type_fn<cast_unsigned>} ins
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>, tag}
    ins(%a : memref<2x2xi8>) outs(%b : memref<2x2xi32>)
  // CHECK: linalg.matmul {tag, cast = #linalg.type_fn<cast_unsigned>} ins
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>, tag}
    ins(%a, %a : memref<2x2xi8>, memref<2x2xi8>) outs(%b : memref<2x2xi32>)
  // CHECK: linalg.copy {tag} ins
  linalg.copy {tag} ins(%a : memref<2x2xi8>) outs(%b : memref<2x2xi32>)
  return
}
