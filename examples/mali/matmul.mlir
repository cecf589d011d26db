func.func @product(%a: tensor<1024x512xi8>, %b: tensor<512x2048xi8>, %out: tensor<1024x2048xi32>)
    -> tensor<1024x2048xi32> {
  %zero = arith.constant 0 : i32
  %0 = linalg.fill ins(%zero : i32) outs(%out : tensor<1024x2048xi32>) -> tensor<1024x2048xi32>
  %1 = linalg.matmul ins(%a, %b : tensor<1024x512xi8>, tensor<512x2048xi8>)
    outs(%0 : tensor<1024x2048xi32>) -> tensor<1024x2048xi32>
  return %1 : tensor<1024x2048xi32>
}
