opgen: 1
dialect: affine
summary: Loops with affine bounds, and affine conditions.

ops:
  yield:
    summary: Ends a region, and hands values to the op around it.
    traits: [pure, terminator]
    parent: [for, if, parallel]
    operands:
      values: Variadic[AnyType]
    format: >-
      attr-dict ($values^ `:` type($values))?
    example: |
      func.func @f(%x: f32) {
        %0 = affine.for %i = 0 to 4 iter_args(%a = %x) -> (f32) {
          affine.yield %a : f32
        }
        return
      }

  for:
    summary: Counts from the highest result of one map to just below the lowest of another.
    traits: [scoped_indices, recursive_effects]
    attributes:
      lowerBoundMap: AffineMap
      upperBoundMap: AffineMap
      step: Index = 1
    operands:
      lower: Variadic[index]
      upper: Variadic[index]
      inits: Variadic[AnyType]
    where:
      - step > 0
      - check: result_count(lowerBoundMap) > 0 and result_count(upperBoundMap) > 0
        message: the map of a bound must have a result
    results:
      outputs: Variadic[*types(inits)]
    regions:
      body:
        blocks: one
        arguments: "[index, *types(inits)]"
        yields: types(inits)
        terminator: yield
    control_flow:
      - {to: [body, results], passes: inits}
      - {from: body, to: [body, results]}
    verify: verify_for
    class_methods: [between]
    format: >-
      counters($body) `=` custom<LowerBound>($lowerBoundMap, $lower)
      `to` custom<UpperBound>($upperBoundMap, $upper) (`step` $step^)?
      (`iter_args` `(` assignments($body, $inits)^ `)` `->` parenthesized-types($inits))?
      $body attr-dict
    bytecode: {required: [step]}
    example: |
      func.func @f(%n: index) {
        affine.for %i = 0 to %n step 8 {
          affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 8, s0)>(%i)[%n] {
          }
        }
        return
      }

  if:
    summary: Runs the first region if the operands lie in an integer set, and else the second.
    traits: [scoped_indices, recursive_effects, no_region_arguments]
    attributes: {condition: IntegerSet}
    operands:
      indices: Variadic[index]
    results:
      outputs: Variadic[AnyType]
    regions:
      then_region: {blocks: one, yields: types(outputs), terminator: yield}
      else_region: {blocks: at_most_one, yields: types(outputs), terminator: yield}
    control_flow:
      - {to: [then_region, else_region]}
      - {from: then_region, to: [results]}
      - {from: else_region, to: [results]}
    verify: verify_if
    format: >-
      map-operands($condition, $indices) (`->` type-list($outputs)^)? $then_region
      `` custom<Else>($else_region) attr-dict
    example: |
      func.func @f(%i: index, %n: index, %a: f32, %b: f32) {
        %0 = affine.if affine_set<(d0)[s0] : (s0 - d0 - 1 >= 0)>(%i)[%n] -> f32 {
          affine.yield %a : f32
        } else {
          affine.yield %b : f32
        }
        return
      }

  parallel:
    summary: Runs its body for each point of a grid in any order, and reduces what it yields.
    description: >-
      The groups say how many results of each map belong to each counter. The operands are
      those of the lower bounds, and then those of the upper bounds.
    traits: [scoped_indices, recursive_effects]
    attributes:
      reductions: Array[arith.AtomicRMWKind]
      lowerBoundsMap: AffineMap
      lowerBoundsGroups: DenseInts[tensor, i32]
      upperBoundsMap: AffineMap
      upperBoundsGroups: DenseInts[tensor, i32]
      steps: Array[I64]
    operands:
      indices: Variadic[index]
    results:
      outputs: Variadic[AnyType]
    where:
      - len(lowerBoundsGroups) == len(upperBoundsGroups) == len(steps)
      - all(count > 0 for count in lowerBoundsGroups)
      - all(count > 0 for count in upperBoundsGroups)
      - sum(lowerBoundsGroups) == result_count(lowerBoundsMap)
      - sum(upperBoundsGroups) == result_count(upperBoundsMap)
      - len(reductions) == len(outputs)
    regions:
      body:
        blocks: one
        arguments: "[index for _ in steps]"
        yields: types(outputs)
        terminator: yield
    verify: verify_parallel
    format: >-
      ` ` `(` counters($body) `)` `=`
      custom<Grid>($lowerBoundsMap, $lowerBoundsGroups, $upperBoundsMap, $upperBoundsGroups, $steps, $indices)
      `` custom<Reductions>($reductions) (`->` parenthesized-types($outputs)^)? $body attr-dict
    example: |
      func.func @f(%n: index, %x: f32) {
        %0 = affine.parallel (%i, %j) = (0, 0) to (min(symbol(%n), 64), 8) step (4, 1) reduce ("addf") -> (f32) {
          affine.yield %x : f32
        }
        return
      }
