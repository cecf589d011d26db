// The arith dialect.

func.func @f(%i: index, %x: vector<[4]xf32>) {
  // CHECK: arith.addi %arg0, %arg0 overflow<nsw, nuw> : index
  %0 = arith.addi %i, %i overflow<nuw, nsw> : index
  // CHECK: arith.muli %arg0, %arg0 : index
  %1 = arith.muli %i, %i overflow<none> : index
  // CHECK: upward fastmath<fast> :
  %2 = arith.addf %x, %x upward fastmath<nnan, fast> : vector<[4]xf32>
  // CHECK: %sum, %overflow = 
  %3:2 = arith.addui_extended %i, %i : index, i1
  return
}

// -----

func.func @f() {
  // CHECK: %c-1_i8 = arith.constant -1 : i8
  %0 = arith.constant 255 : i8
  // CHECK: %true = arith.constant true
  %1 = arith.constant 1 : i1
  // CHECK: %cst = arith.constant 1.000000e-01 : f32
  %2 = arith.constant 0.1 : f32
  return
}

// -----

func.func @f(%a: i0) {
  // expected-error @+1 {{lhs must be}}
  %0 = arith.addi %a, %a : i0
  return
}

// -----

func.func @f(%a: si8) {
  // expected-error @+1 {{lhs must be}}
  %0 = arith.andi %a, %a : si8
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{'isExact' is a property}}
  %0 = arith.divsi %a, %a {isExact} : i8
  return
}

// -----

func.func @f(%a: i8) {
  // CHECK: arith.divsi %arg0, %arg0 exact : i8
  %0 = "arith.divsi"(%a, %a) {isExact} : (i8, i8) -> i8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a scalable vector can only repeat one value}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @f(%c: vector<2xi1>, %a: vector<4xi8>) {
  // expected-error @+1 {{condition is vector<2xi1>}}
  %0 = arith.select %c, %a, %a : vector<2xi1>, vector<4xi8>
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{width(in_) < width(out)}}
  %0 = arith.extsi %a : i32 to i32
  return
}

// -----

func.func @f(%a: tensor<*xi32>) {
  // expected-error @+1 {{a cast needs ranked types}}
  %0 = arith.sitofp %a : tensor<*xi32> to tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf16>) {
  // expected-error @+1 {{a cast changes only the element type}}
  %0 = arith.extf %a : tensor<4xf16> to tensor<?xf32>
  return
}

// -----

func.func @f(%a: memref<4xi32>) {
  // CHECK: memref<4xi32> to memref<?xindex, 1>
  %0 = arith.index_cast %a : memref<4xi32> to memref<?xindex, 1>
  return
}

// -----

func.func @f(%a: memref<4xi32>) {
  // expected-error @+1 {{differ in shape}}
  %0 = arith.bitcast %a : memref<4xi32> to memref<5xf32>
  return
}

// -----

func.func @f(%a: memref<*xi32>) {
  // expected-error @+1 {{a cast needs ranked types}}
  %0 = arith.bitcast %a : memref<*xi32> to memref<*xf32>
  return
}

// -----

func.func @f(%a: memref<4xi0>) {
  // expected-error @+1 {{in must be}}
  %0 = arith.index_cast %a : memref<4xi0> to memref<4xindex>
  return
}

// -----

func.func @f(%a: tensor<4xf16>, %s: tensor<*xf16>) {
  // expected-error @+1 {{the scale must be ranked}}
  %0 = arith.scaling_extf %a, %s : tensor<4xf16>, tensor<*xf16> to tensor<4xf32>
  return
}
