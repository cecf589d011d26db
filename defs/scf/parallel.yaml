opgen: 1
dialect: scf
summary: Loops whose iterations may run in any order, and how their results are gathered.

ops:
  parallel:
    summary: Runs its body for each point of a grid, and reduces what the iterations give.
    traits: [recursive_effects]
    attributes: {unsignedCmp: Unit}
    bytecode: {added: [unsignedCmp]}
    operands:
      lower: Variadic[index]
      upper: Variadic[index]
      steps: Variadic[index]
      inits: Variadic[AnyType]
    where:
      - len(lower) == len(upper) == len(steps) > 0
    results:
      outputs: Variadic[*types(inits)]
    regions:
      body:
        blocks: one
        arguments: "[index for _ in steps]"
        terminator: reduce
    verify: verify_parallel
    print: print_parallel
    format: >-
      (`unsigned` $unsignedCmp^)? `(` counters($body) `)` `=` `(` $lower `)` `to` `(` $upper `)`
      `step` `(` $steps `)` (`init` `(` $inits^ `)`)? (`->` type-list($inits)^)? $body attr-dict
    example: |
      func.func @f(%zero: index, %n: index, %one: index) {
        scf.parallel (%i, %j) = (%zero, %zero) to (%n, %n) step (%one, %one) {
          %0 = arith.addi %i, %j : index
          scf.reduce
        }
        return
      }

  reduce:
    summary: Ends the body of a `parallel`, with a value and a combining region for each result.
    traits: [terminator, recursive_effects]
    parent: parallel
    operands:
      values: Variadic[AnyType]
    regions:
      reductions: {blocks: one, variadic: true}
    verify: verify_reduce
    class_methods: [of]
    format: >-
      (`(` $values^ `:` type($values) `)`)? custom<Reductions>($reductions) attr-dict
    example: |
      func.func @sum(%zero: index, %n: index, %one: index, %x: f32) -> f32 {
        %0 = scf.parallel (%i) = (%zero) to (%n) step (%one) init (%x) -> f32 {
          scf.reduce(%x : f32) {
          ^bb0(%a: f32, %b: f32):
            %1 = arith.addf %a, %b : f32
            scf.reduce.return %1 : f32
          }
        }
        return %0 : f32
      }

  reduce_return:
    mnemonic: reduce.return
    summary: Gives the combination of the two arguments of a reduction.
    traits: [pure, terminator]
    parent: reduce
    operands: {value: AnyType}
    verify: verify_reduce_return
    format: >-
      $value attr-dict `:` type($value)
    example: |
      func.func @any(%zero: index, %n: index, %one: index, %x: i8) {
        %0 = scf.parallel (%i) = (%zero) to (%n) step (%one) init (%x) -> i8 {
          scf.reduce(%x : i8) {
          ^bb0(%a: i8, %b: i8):
            scf.reduce.return %a : i8
          }
        }
        return
      }

  forall:
    summary: Runs a thread for each point of a grid; together they fill the shared tensors.
    traits: [recursive_effects]
    attributes:
      staticLowerBound: Mixed[lower]
      staticUpperBound: Mixed[upper]
      staticStep: Mixed[steps]
      mapping: Optional[Array[Any]]
    operands:
      lower: Variadic[index]
      upper: Variadic[index]
      steps: Variadic[index]
      shared: Variadic[RankedTensor]
    where:
      - len(staticLowerBound) == len(staticUpperBound) == len(staticStep)
    results:
      outputs: Variadic[*types(shared)]
    regions:
      body:
        blocks: one
        arguments: "[*[index for _ in staticStep], *types(shared)]"
        terminator: in_parallel
    verify: verify_forall
    format: >-
      ` ` `(` counters($body) `)`
      custom<Grid>($lower, $staticLowerBound, $upper, $staticUpperBound, $steps, $staticStep)
      (`shared_outs` `(` assignments($body, $shared)^ `)` `->` parenthesized-types($shared))?
      $body attr-dict
    example: |
      func.func @f(%n: index) {
        scf.forall (%i, %j) = (0, 1) to (%n, 8) step (1, 2) {
          %0 = arith.addi %i, %j : index
        }
        return
      }

  in_parallel:
    mnemonic: forall.in_parallel
    summary: Ends the body of a `forall`, and holds the ops that write its shared tensors.
    traits: [pure, terminator, no_terminator, no_region_arguments, graph_regions]
    parent: forall
    regions:
      body: {blocks: one}
    verify: verify_in_parallel
    format: $body attr-dict
    example: |
      func.func @f(%t: tensor<8xf32>) {
        %0 = scf.forall (%i) in (8) shared_outs(%out = %t) -> (tensor<8xf32>) {
          scf.forall.in_parallel {
          }
        }
        return
      }

sets:
  RankedTensor:
    - tensor[_, *_]
