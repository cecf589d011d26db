// a * b with its rows and columns swapped, for tables of any size.
sheet.function private @flipped_product(%a: tensor<*xf64>, %b: tensor<*xf64>) -> tensor<*xf64> {
  %0 = flip %a : (tensor<*xf64>) -> tensor<*xf64>
  %1 = flip %b : (tensor<*xf64>) -> tensor<*xf64>
  %2 = mul %0, %1 : (tensor<*xf64>, tensor<*xf64>) -> tensor<*xf64>
  return %2 : tensor<*xf64>
}

sheet.function @main(%prices: tensor<2x3xf64>, %counts: tensor<2x3xf64>) -> tensor<*xf64> {
  %0 = apply @flipped_product(%prices, %counts) : (tensor<2x3xf64>, tensor<2x3xf64>) -> tensor<*xf64>
  %sales = flip %0 : (tensor<*xf64>) -> tensor<*xf64>
  %rates = constant dense<[[0.5, 0.25], [0.5, 0.25], [0.0, 0.25]]> : tensor<3x2xf64>
  %1 = flip %rates : (tensor<3x2xf64>) -> tensor<*xf64>
  %tax = mul %sales, %1 : (tensor<*xf64>, tensor<*xf64>) -> tensor<*xf64>
  %2 = mul %prices, %counts : (tensor<2x3xf64>, tensor<2x3xf64>) -> tensor<*xf64>
  %total = add %2, %tax : (tensor<*xf64>, tensor<*xf64>) -> tensor<*xf64>
  return %total : tensor<*xf64>
}
