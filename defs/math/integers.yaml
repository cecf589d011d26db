opgen: 1
dialect: math
summary: Magnitudes, powers and bit counts of integers.

bases:
  IntegerUnary:
    traits: [pure, elementwise]
    operands: {operand: T & arith.IntegerLike}
    results: {result: T}
    format: >-
      $operand attr-dict `:` type($result)

ops:
  absi:
    extends: IntegerUnary
    class: AbsI
    summary: The magnitude of a signed integer; the lowest one stays as it is.
    computes: abs(operand)
    example: |
      func.func @f(%a: i32) {
        %0 = math.absi %a : i32
        return
      }

  ctlz:
    extends: IntegerUnary
    class: CountLeadingZeros
    summary: Counts the zeros above the highest set bit.
    computes: leading_zeros(operand)
    example: |
      func.func @f(%a: i32) {
        %0 = math.ctlz %a : i32
        return
      }

  cttz:
    extends: IntegerUnary
    class: CountTrailingZeros
    summary: Counts the zeros below the lowest set bit.
    computes: trailing_zeros(operand)
    example: |
      func.func @f(%a: i32) {
        %0 = math.cttz %a : i32
        return
      }

  ctpop:
    extends: IntegerUnary
    class: CtPop
    summary: Counts the set bits.
    computes: popcount(operand)
    example: |
      func.func @f(%a: vector<4xi8>) {
        %0 = math.ctpop %a : vector<4xi8>
        return
      }

  ipowi:
    extends: arith.IntegerBinary
    class: IPowI
    summary: Raises a signed integer to a signed power, rounding toward zero.
    computes:
      let:
        power: pow(lhs, abs(rhs))
      result: power if rhs >= 0 else trunc_div(1, power)
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = math.ipowi %a, %b : i32
        return
      }
