// Memrefs, strides, affine maps and affine sets.

module attributes {
  // CHECK: my.a = memref<2xf32>
  my.a = memref<2xf32, affine_map<(i) -> (i)>, 0>,
  // CHECK: memref<2x?xf32, strided<[?, 16]>, 1>
  my.b = memref<2x?xf32, strided<[?,0x10], offset: 0>, 1 : i64>,
  // CHECK: strided<[], offset: ?>
  my.c = strided<[],offset:?>
} {}

// -----

// expected-error @+1 {{is not a layout of rank 1}}
module attributes {my.value = memref<2xf32, strided<[1, 2]>>} {}

// -----

// expected-error @+1 {{is not a layout of rank 1}}
module attributes {my.value = memref<2xf32, affine_map<(i, j) -> (i)>>} {}

// -----

// expected-error @+1 {{expected an integer}}
module attributes {my.value = strided<[n]>} {}

// -----

// CHECK: #map = affine_map<(d0, d1)[s0] -> (d0 + d1 + 3, d0 * 3, d0 mod 4, d1 - s0 * 2, d0 * 2 + 1)>
// CHECK: #set = affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 == 0)>
// CHECK: my.map = #map, my.same = #map, my.set = #set, my.text = "affine_map<() -> ()>"
#m = affine_map<(i, j)[n] -> (1 + j + i + 2, i + 2 * i, i - i floordiv 4 * 4, j - 2 * n, (4 * i + 2) floordiv 2)>
module attributes {
  my.map = #m,
  my.same = #m,
  my.set = affine_set<(i)[n] : (i <= n, i == 2)>,
  my.text = "affine_map<() -> ()>"
} {}

// -----

// CHECK: %arg0: memref<2xf32, #map>) attributes {my.map = #map1}
// CHECK: to memref<2xf32, #map2>
func.func @f(%a: memref<2xf32, affine_map<(i) -> (i + 1)>>) attributes {my.map = affine_map<() -> (2)>} {
  %0 = builtin.unrealized_conversion_cast to memref<2xf32, affine_map<(i) -> (i + 3)>>
  return
}

// -----

// expected-error @+1 {{a product of two dimensions}}
module attributes {my.value = affine_map<(i, j) -> (i * j)>} {}

// -----

// expected-error @+1 {{'mod' by a dimension}}
module attributes {my.value = affine_map<(i, j) -> (i mod j)>} {}

// -----

// expected-error @+1 {{'k' is not declared}}
module attributes {my.value = affine_map<(i) -> (k)>} {}

// -----

// expected-error @+1 {{'i' is declared twice}}
module attributes {my.value = affine_map<(i)[i] -> (i)>} {}
