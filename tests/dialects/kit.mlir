func.func @members(%arg0: i32, %arg1: f32, %arg2: index, %arg3: tensor<4xf32>) {
  kit.optional %arg0 : i32
  %0 = kit.optional %arg0, %arg0 : i32 -> f32
  kit.segments[] %arg2 -> () ()
  %1:3 = kit.segments[%arg0, %arg0] and %arg1 : f32 %arg2 -> (i8, i16) (i1)
  kit.flat %arg0, %arg1, %arg2 {operandSegmentSizes = array<i32: 1, 2>} : (i32, f32, index)
  %2:2 = kit.halves(%arg0) (%arg1) : i32, f32
  kit.groups (%arg0, %arg1), (), (%arg2) : (i32, f32), (), (index) plain (%arg0), (%arg0, %arg0)
  %3:3 = kit.copies(%arg0, %arg1 : i32, f32) (%arg2 : index)
  %4 = kit.copies( : ) (%arg2 : index)
  kit.alike( : )
  kit.tail 
  %5 = kit.load %arg3[%arg2] : tensor<4xf32>
  kit.tail %arg0
  "kit.bare"() <{hidden = 1 : i32}> : () -> ()
  %6 = kit.class 1 "n" %arg0 %arg0[%arg0] self
  %low, %high = kit.split %arg0, %arg0 : i32
  %seven = kit.named "seven"
  kit.checked(%arg0, %arg1) ** : (i32, f32)
  return
}

// -----

func.func @regions(%arg0: i1, %arg1: f32) {
  %0 = kit.loop(%arg1 : f32) {
  ^bb0(%arg2: index, %arg3: f32):
    kit.yield %arg3 : f32
  }
  kit.loop( : ) {
  ^bb0(%arg2: index):
  } {kit.known}
  kit.if %arg0 {
  }
  kit.if %arg0 {
  } else {
    kit.alike( : )
  } attributes {note}
  kit.if %arg0 {
    kit.yield {note}
  } else {
    kit.yield
  }
  kit.cases {
  }, {
  }, {
  }
  kit.jump ^bb1(%arg1 : f32) 
^bb1(%1: f32):  // 2 preds: ^bb0, ^bb1
  kit.jump ^bb1(%1 : f32) ^bb2
^bb2:  // 2 preds: ^bb1, ^bb2
  kit.fan ^bb2, ^bb3
^bb3:  // pred: ^bb2
  return
}

// -----

kit.scope @outer {
  scope @inner {
  }
  refer @inner
  routine private @declared(i32 {kit.known}) -> (f32 {kit.known})
  routine @defined(%arg0: i32) -> i32 attributes {note} {
    kit.done %arg0 : i32
  }
}

// -----

kit.scalars i = -3, u = 255, x = 4, f = 1.500000e+00, b = true, s = "a\22b", v = private, n = @"a b",
kit.others flat = @a, deep = @a::@b, type = f16, number = 3 : i8, typed = "x" : i8, dense = dense<[1, 2]> : tensor<2xi8>, table = {a = 1 : i64}, anything = [unit],
kit.lists ["a"] [[1 : i8], []] [f32] [1, 2] [3, 4](5, 6)
kit.lists [] [] [] [] [3]()
kit.enums <"so so"> right on "class" high
kit.flags <edit, run> "a|c" x | y
kit.flags <none> b ""
kit.defaults
kit.defaults stored 1 unstored 2 {access = #kit.access<write>, flag, point = #kit.point<x = 3, y = 4>, sizes = array<i64>, type = i1, word = 0 : ui8}
kit.either size 3 "cm" fast
kit.either unsized slow "why"
kit.properties <{hidden = 1 : i32}>
kit.properties shown 2 <{hidden = 1 : i32, usual = 3 : i32}> {note}
kit.bare 1, 2
kit.by_hand "|||"

// -----

func.func @formats(%arg0: i32, %arg1: !kit.cell<fast>, %arg2: !kit.pair<i1, f16>, %arg3: tensor<4xf16>) {
  kit.own <x = 1, y = 2> #kit.point<x = 3, y = 4> #kit.mode<exact> %arg1, %arg2 : <fast>, !kit.pair<i1, f16>
  kit.own <x = 1, y = 2> #kit.point<x = 3, y = 4> #kit.mode<exact> <level = 1> %arg1, %arg2 : <fast>, !kit.pair<i1, f16>
  kit.own <x = 1, y = 2> #kit.point<x = 3, y = 4> #kit.mode<exact> #kit.hint %arg1, %arg2 : <fast>, !kit.pair<i1, f16>
  kit.clauses
  kit.clauses wait level 2 of(%arg0 : i32) mixed( "why")
  kit.clauses mixed(unit)
  kit.spacing(%arg0) -> [] word<*> : {}, ( tight=%arg0)
   ... ? + - |
  %0 = kit.call(%arg0) : (i32) -> (() -> ())
  kit.custom i32 %arg0 * 0 rest {note}
  kit.custom i32 %arg0 unsized rest {}
  %1 = kit.same %arg3, %arg3 : tensor<4xf16>
  %2 = kit.fill 1.000000e+00 : f16
  return
}

// -----

func.func private @types(!kit.token, !kit.buffer<2x?xf32>, !kit.buffer<*xf16, "fast">, !kit.buffer<f32>, !kit.span<2 + 3>)
func.func private @structs(!kit.queue<depth = 1>, !kit.queue<depth = 2, access = read, run, scale = 2.000000e+00, sizes = [1, 2], open = true>)
func.func private @optional(!kit.lead<1>, !kit.lead<"a", 1, cm>, !kit.maybe<i1 "a">, !kit<maybe [3]>)
func.func private @attributes() attributes {a = #kit.path<[<x = 1, y = 2>, <x = 3, y = 4>] #kit.point<x = 5, y = 6> with 1 : i8>, b = #kit<side left>, c = #kit.zero<f32>, d = #kit.piped<x | y>}

// -----

func.func @guests(%arg0: f32, %arg1: !spirv.arm.tensor<2xi8>, %arg2: !guest.box<cell = <fast>, at = <x = 1, y = 2>>) {
  guest.checked(%arg0) * : (f32)
  %c1_i8 = arith.constant 1 : i8
  %0 = guest.add %c1_i8, %c1_i8 overflow<nsw> : i8
  %1 = guest.mix [2, 3] <read> <Input> %arg0, %arg1 : f32, <2xi8>
  return
}
