// Modules, functions and calls.

func.func private @g(i32) -> i32
func.func @f(%a: i32, %h: (i32) -> i32) {
  // CHECK: call @g(%arg0) <res_attrs = [{my.tag}], no_inline> {note} :
  %0 = call @g(%a) <no_inline, res_attrs = [{my.tag}]> {note} : (i32) -> i32
  // CHECK: call @g(%arg0) <no_inline> :
  %1 = call @g(%a) <{no_inline}> : (i32) -> i32
  // CHECK: call_indirect %arg1(%arg0) arg_attrs = [{my.tag}], res_attrs = [{}] :
  %2 = call_indirect %h(%a) res_attrs = [{}], arg_attrs = [{my.tag}] : (i32) -> i32
  // CHECK: %f = constant @g
  %3 = func.constant @g : (i32) -> i32
  return
}

// -----

func.func private @g(i32) -> i32
func.func @f(%a: i32) {
  // expected-error @+1 {{'no_inline' is a property}}
  %0 = call @g(%a) {no_inline} : (i32) -> i32
  return
}

// -----

func.func private @g(i32) -> i32
func.func @f(%a: i32) {
  // expected-error @+1 {{'no_inline' is given twice}}
  %0 = call @g(%a) <no_inline, no_inline> : (i32) -> i32
  return
}

// -----

func.func @f(%h: () -> ()) {
  // expected-error @+1 {{each at most once}}
  call_indirect %h() arg_attrs = [], arg_attrs = [] : () -> ()
  return
}

// -----

func.func private @g(i32) -> i32
func.func @f(%a: i32) {
  // expected-error @+1 {{@g is (i32) -> i32, but is used as (i32) -> f32}}
  %0 = call @g(%a) : (i32) -> f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{@missing is not defined}}
  call @missing() : () -> ()
  return
}

// -----

// expected-error @+1 {{has no body}}
func.func @f()

// -----

func.func @f() -> i32 {
  // expected-error @+1 {{declares (i32)}}
  return
}

// -----

// CHECK: module @m <sym_visibility = "private"> attributes {my.tag} {
"builtin.module"() <{sym_name = "m", sym_visibility = "private"}> ({
^entry:
}) {my.tag} : () -> ()

// -----

// expected-error @+1 {{'sym_name' is a property}}
module attributes {sym_name = "m"} {}
