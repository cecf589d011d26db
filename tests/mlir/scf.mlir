// A parallel loop has two bounds and a step for each counter.

func.func @f(%n: index) {
  // CHECK: scf.parallel (%arg1, %arg2) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0)
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  }
  return
}

// -----

// MLIR accepts this.
func.func @f(%n: index) {
  // expected-error @+1 {{needs len(lower) == len(upper) == len(steps)}}
  "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 1, 2, 1, 0>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index, index, index) -> ()
  return
}
