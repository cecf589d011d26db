// SPIR-V's modules, variables, constants, types and attributes.

spirv.module Logical Vulkan {
  // CHECK: spirv.GlobalVariable private @a bind(1, 2) built_in("Position") {my.tag} :
  spirv.GlobalVariable private @a bind(1, 2) {built_in = "Position", my.tag} : !spirv.ptr<f32, Input>
  // CHECK: @c {linkage_attributes = #spirv.linkage_attributes<linkage_name = "c", linkage_type = <Import>>, location = 2 : i32}
  spirv.GlobalVariable @c {
    location = 2 : i32,
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "c", linkage_type = <Import>>
  } : !spirv.ptr<f32, Input>
  // CHECK: @b {binding = 3 : i32} :
  spirv.GlobalVariable @b {binding = 3 : i32} : !spirv.ptr<f32, Input>
}

// -----

spirv.module Logical Vulkan {
  // expected-error @+1 {{expected a number}}
  spirv.GlobalVariable @a bind(0, ) : !spirv.ptr<f32, Input>
}

// -----

spirv.module Logical Vulkan {
  // expected-error @+1 {{Class is Function}}
  spirv.GlobalVariable @a : !spirv.ptr<f32, Function>
}

// -----

spirv.module Logical Vulkan {
  // MLIR accepts this.
  // expected-error @+1 {{@missing is not defined}}
  spirv.ARM.GraphEntryPoint @missing
}

// -----

// CHECK: spirv.module private @m Logical Vulkan {
spirv.module @m Logical Vulkan attributes {sym_visibility = "private"} {}

// -----

func.func @f() {
  // CHECK: %cst-4_i8 = 
  %0 = spirv.Constant -4 : i8
  // CHECK: %cst_vec_2xf32 = 
  %1 = spirv.Constant dense<1.0> : vector<2xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must be a number or inline elements}}
  %0 = spirv.Constant "one" : i32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must be a number or inline elements}}
  %0 = spirv.Constant dense_resource<w> : !spirv.arm.tensor<2xi8>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{T is i8 in value but i32 in result}}
  %0 = spirv.EXT.ConstantCompositeReplicate [1 : i8] : !spirv.arm.tensor<2xi32>
  return
}

// -----

func.func @f(%a: !spirv.array<2xvector<2xi32>>, %b: !spirv.rtarray<i8, stride = 4>) {
  // CHECK: %arg0[1 : i32, 0 : i32] : !spirv.array<2 x vector<2xi32>>
  %0 = spirv.CompositeExtract %a[1 : i32, 0 : i32] : !spirv.array<2xvector<2xi32>>
  // CHECK: ] : !spirv.rtarray<i8, stride=4>
  %1 = spirv.CompositeExtract %b[99 : i32] : !spirv.rtarray<i8, stride = 4>
  return
}

// -----

func.func @f(%a: !spirv.array<2 x i32>) {
  // expected-error @+1 {{has no member 2}}
  %0 = spirv.CompositeExtract %a[2 : i32] : !spirv.array<2 x i32>
  return
}

// -----

func.func @f(%a: !spirv.arm.tensor<?xi32>) {
  // expected-error @+1 {{has no member 0}}
  %0 = spirv.CompositeExtract %a[0 : i32] : !spirv.arm.tensor<?xi32>
  return
}

// -----

// expected-error @+1 {{an array's count is from 1}}
module attributes {my.value = !spirv.array<0 x f32>} {}

// -----

// expected-error @+1 {{an array's stride is from 1}}
module attributes {my.value = !spirv.array<2 x f32, stride=0>} {}

// -----

// expected-error @+1 {{one static size}}
module attributes {my.value = !spirv.array<2x2xf32>} {}

// -----

// expected-error @+1 {{all static or all dynamic}}
module attributes {my.value = !spirv.arm.tensor<2x?xf32>} {}

// -----

// expected-error @+1 {{no space may follow}}
module attributes {my.value = !spirv.arm.tensor <2xf32>} {}

// -----

// CHECK: [#spirv.capability<Shader>, #spirv.ext<SPV_ARM_graph>, #spirv.version<v1.5>]
module attributes {my.value = [#spirv.capability<Shader>, #spirv.ext<SPV_ARM_graph>, #spirv<version<v1.5>>]} {}

// -----

// CHECK: #spirv.entry_point_abi<workgroup_size = [8, 1, 1], subgroup_size = 4>
func.func private @f() attributes {
  spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 4, workgroup_size = [8, 1, 1]>
}

// -----

// expected-error @+1 {{must hold a #spirv.entry_point_abi}}
func.func private @f() attributes {spirv.entry_point_abi = 1}
