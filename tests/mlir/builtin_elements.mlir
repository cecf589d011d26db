// Numbers, and the kinds of elements.

module attributes {
  // CHECK: 0x4B800000 : f32
  my.a = 16777216.0 : f32,
  // CHECK: 1.000000e+00 : f8E5M3FNU
  my.b = 0x78 : f8E5M3FNU,
  // CHECK: 6.000000e+00 : f4E2M1FN
  my.c = 5.5 : f4E2M1FN,
  // CHECK: dense<[true, false]> : tensor<2xsi1>
  my.d = dense<[-1, 0]> : tensor<2xsi1>,
  // CHECK: dense<(1,2)> : tensor<2xcomplex<i8>>
  my.e = dense<"0x0102"> : tensor<2xcomplex<i8>>
} {}

// -----

// expected-error @+1 {{f8E8M0FNU has no sign}}
module attributes {my.value = -1.0 : f8E8M0FNU} {}

// -----

// expected-error @+1 {{expected true or false}}
module attributes {my.value = array<i1: 1>} {}

// -----

module attributes {
  // CHECK: dense<["a", "b"]>
  my.a = dense<["a","b"]> : tensor<2x!spirv.rtarray<i8>>,
  // CHECK: dense<"a">
  my.b = dense<["a", "a"]> : tensor<2x!spirv.rtarray<i8>>
} {}

// -----

// expected-error @+1 {{do not have the shape}}
module attributes {my.value = dense<["a"]> : tensor<2x!spirv.rtarray<i8>>} {}

// -----

// expected-error @+1 {{elements of i8 are numbers}}
module attributes {my.value = dense<"0102"> : tensor<2xi8>} {}

// -----

module attributes {
  // CHECK: sparse<[[0, 1], [1, 1]], [1, 2]>
  my.a = sparse<[[0,1],[1,1]], "0x0102"> : tensor<2x2xi8>,
  // CHECK: sparse<1, 2.000000e+00>
  my.b = sparse<[[1, 1]], [2.0]> : tensor<2x2xf32>,
  // CHECK: sparse<>
  my.c = sparse<[], []> : tensor<2xi8>
} {}

// -----

// expected-error @+1 {{the index 2 lies outside}}
module attributes {my.value = sparse<[[2]], [1]> : tensor<2xi8>} {}

// -----

// expected-error @+1 {{a list of 2 numbers}}
module attributes {my.value = sparse<[[0]], [1]> : tensor<2x2xi8>} {}

// -----

module attributes {
  // CHECK: distinct[0]<>
  my.a = distinct[0]<unit>
} {}

// -----

// expected-error @+1 {{already refers to another attribute}}
module attributes {my.value = [distinct[0]<1>, distinct[0]<2>]} {}

// -----

// CHECK: arith.constant dense_resource<weights>
// CHECK: weights: "0x010000000A0B"
%0 = arith.constant dense_resource<weights> : tensor<2xi8>
%1 = arith.constant dense_resource<elided> : tensor<2xi8>
{-# dialect_resources: {builtin: {weights: "0x010000000a0b"}} #-}

// -----

// expected-error @+1 {{a 4-byte power of two}}
{-# dialect_resources: {builtin: {w: "0x030000000a"}} #-}

// -----

// MLIR accepts this.
// expected-error @+1 {{not 'external_resources'}}
{-# external_resources: {tool: {key: true}} #-}
