opgen: 1
dialect: ub
summary: Poison values and unreachable code.
description: Undefined behaviour, made explicit.

attributes:
  PoisonAttr:
    mnemonic: poison
    summary: A value of which no bit is defined.

ops:
  poison:
    summary: A value that the program promises not to depend on.
    traits: [pure, constant, strict_properties]
    attributes:
      value: 'PoisonAttr = "#ub.poison"'
    results: {result: AnyType}
    format: >-
      attr-dict (`<` qualified($value)^ `>`)? `:` type($result)
    example: |
      %0 = ub.poison : vector<4xf32>

  unreachable:
    summary: Ends a block that control never reaches.
    traits: [terminator, aborts]
    format: attr-dict
    example: |
      func.func @f() -> i32 {
        ub.unreachable
      }
