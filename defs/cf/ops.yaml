opgen: 1
dialect: cf
summary: Branches and assertions.
description: Control flow between the blocks of a region.
hooks: opgen.hooks.cf

ops:
  assert:
    summary: Stops the program with a message unless the condition holds.
    attributes: {msg: Str}
    operands: {arg: i1}
    # So that it is neither dropped nor moved past what it guards.
    effects: [write]
    format: >-
      $arg `,` $msg attr-dict
    example: |
      %ok = arith.constant true
      cf.assert %ok, "out of range"

  br:
    class: Branch
    summary: Jumps to a block.
    traits: [terminator, pure]
    operands:
      destOperands: Variadic[AnyType]
    successors:
      dest: {operands: destOperands}
    format: >-
      $dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict
    example: |
      func.func @f(%x: i32) -> i32 {
        cf.br ^next(%x : i32)
      ^next(%y: i32):
        return %y : i32
      }

  cond_br:
    class: CondBranch
    summary: Jumps to one of two blocks.
    traits: [terminator, pure, strict_properties]
    attributes:
      branch_weights: Optional[DenseArray[I32]]
    operands:
      condition: i1
      trueDestOperands: Variadic[AnyType]
      falseDestOperands: Variadic[AnyType]
    successors:
      trueDest: {operands: trueDestOperands}
      falseDest: {operands: falseDestOperands}
    where:
      - len(branch_weights) == 0 or len(branch_weights) == 2
      - check: len(branch_weights) == 0 or any(weight != 0 for weight in branch_weights)
        message: the branch weights cannot all be zero
    format: >-
      $condition (`weights` `(` $branch_weights^ `)`)? `,`
      $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
      $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict
    example: |
      func.func @pick(%c: i1, %a: i32, %b: i32) -> i32 {
        cf.cond_br %c weights([9, 1]), ^done(%a : i32), ^done(%b : i32)
      ^done(%x: i32):
        return %x : i32
      }

  switch:
    summary: Jumps to the block of the case that equals an integer, or to the default.
    traits: [terminator, pure, strict_properties]
    attributes:
      case_values: Optional[Dense[shaped[T, ...]]]
    operands:
      flag: T & SignlessInteger
      defaultOperands: Variadic[AnyType]
      caseOperands: VariadicOfVariadic[AnyType, case_operand_segments]
    successors:
      defaultDestination: {operands: defaultOperands}
      caseDestinations: {operands: caseOperands, variadic: true}
    verify: verify_switch
    format: >-
      $flag `:` type($flag) `,` `[` `\n`
      custom<Cases>(ref(type($flag)), $defaultDestination, $defaultOperands,
      type($defaultOperands), $case_values, $caseDestinations, $caseOperands,
      type($caseOperands))
      `]` attr-dict
    example: |
      func.func @f(%n: i8) {
        cf.switch %n : i8, [
          default: ^done,
          3: ^done
        ]
      ^done:
        return
      }
