// Branches.

func.func @f(%c: i1) {
  // CHECK: cf.cond_br %arg0 weights([3, 1]), ^bb1, ^bb1
  // CHECK: ^bb1:  // 2 preds: ^bb0, ^bb0
  cf.cond_br %c weights([3, 1]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{'branch_weights' is a property}}
  cf.cond_br %c, ^next, ^next {branch_weights = array<i32: 1, 2>}
^next:
  return
}

// -----

func.func @f(%n: i8) {
  // CHECK: -56: ^bb1
  cf.switch %n : i8, [default: ^next, 200: ^next]
^next:
  return
}

// -----

func.func @f(%n: i1) {
  // CHECK: -1: ^bb1
  cf.switch %n : i1, [default: ^next, true: ^next]
^next:
  return
}

// -----

func.func @f(%n: i8) {
  cf.switch %n : i8, [
    default: ^next,
    // expected-error @+1 {{256 does not fit in i8}}
    256: ^next
  ]
^next:
  return
}

// -----

func.func @f(%n: ui8) {
  // expected-error @+1 {{flag must be}}
  cf.switch %n : ui8, [default: ^next]
^next:
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{the flag must be an integer}}
  cf.switch %n : index, [
    default: ^next
  ]
^next:
  return
}

// -----

func.func @f(%n: i8) {
  // expected-error @+1 {{cf.br}}
  cf.br ^next(%n : i8)
^next:
  return
}
