opgen: 1
dialect: scf
summary: Loops whose iterations run in order.

ops:
  for:
    summary: Counts from `lower` to just below `upper`, carrying values from one iteration to the next.
    traits: [recursive_effects]
    attributes: {unsignedCmp: Unit}
    operands:
      lower: T & (SignlessInteger | index)
      upper: T
      step: T
      inits: Variadic[AnyType]
    results:
      outputs: Variadic[*types(inits)]
    regions:
      body:
        blocks: one
        arguments: "[T, *types(inits)]"
        terminator: yield
    control_flow:
      - {to: [body, results], passes: inits}
      - {from: body, to: [body, results]}
    format: >-
      (`unsigned` $unsignedCmp^)? counters($body, $lower) `=` $lower `to` $upper `step` $step
      (`iter_args` `(` assignments($body, $inits)^ `)` `->` parenthesized-types($inits))?
      `` custom<CounterType>(type($lower)) $body attr-dict
    example: |
      func.func @power(%zero: i32, %n: i32, %one: i32, %x: f32) -> f32 {
        %0 = scf.for %i = %zero to %n step %one iter_args(%p = %x) -> (f32) : i32 {
          %1 = arith.mulf %p, %x : f32
          scf.yield %1 : f32
        }
        return %0 : f32
      }

  while:
    extends: Structured
    summary: Runs `before`, and then `after` and `before` again for as long as a condition holds.
    operands:
      inits: Variadic[AnyType]
    regions:
      before: {blocks: one, arguments: types(inits)}
      after: {blocks: one, arguments: types(outputs)}
    control_flow:
      - {to: [before], passes: inits}
      - {from: before, to: [after, results]}
      - {from: after, to: [before]}
    verify: verify_while
    format: >-
      (` ` `(` assignments($before, $inits)^ `)`)? `:` functional-type($inits, $outputs)
      $before `do` $after attr-dict-with-keyword
    example: |
      func.func @double_up_to(%x: i32, %limit: i32) -> i32 {
        %0 = scf.while (%a = %x) : (i32) -> i32 {
          %less = arith.cmpi slt, %a, %limit : i32
          scf.condition(%less) %a : i32
        } do {
        ^bb0(%b: i32):
          %twice = arith.addi %b, %b : i32
          scf.yield %twice : i32
        }
        return %0 : i32
      }

  condition:
    summary: Hands values to the `after` region of a `while` if a condition holds, or else to its results.
    traits: [pure, terminator]
    parent: while
    operands:
      condition: i1
      values: Variadic[AnyType]
    implements:
      YieldInterface: {yielded_values: values}
    format: >-
      `(` $condition `)` attr-dict ($values^ `:` type($values))?
    example: |
      func.func @f(%again: i1) {
        scf.while : () -> () {
          scf.condition(%again)
        } do {
          scf.yield
        }
        return
      }
