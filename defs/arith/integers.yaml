opgen: 1
dialect: arith
summary: Arithmetic, bit operations and comparisons on integers.

bases:
  IntegerBinary:
    traits: [pure, elementwise]
    operands: {lhs: T & IntegerLike, rhs: T}
    results: {result: T}
    format: >-
      $lhs `,` $rhs attr-dict `:` type($result)

  Wrapping:
    extends: IntegerBinary
    traits: [strict_properties]
    attributes:
      overflowFlags: Overflow = none
    format: >-
      $lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)

  Exact:
    extends: IntegerBinary
    traits: [strict_properties]
    attributes: {isExact: Unit}
    format: >-
      $lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)

  ExtendedProduct:
    traits: [pure, commutative, elementwise]
    operands: {lhs: T & IntegerLike, rhs: T}
    results: {low: T, high: T}
    result_names: [low, high]
    format: >-
      $lhs `,` $rhs attr-dict `:` type($lhs)

ops:
  addi:
    extends: Wrapping
    class: AddI
    summary: Adds two integers, wrapping around.
    traits: [commutative]
    computes: lhs + rhs
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.addi %a, %b overflow<nsw> : i32
        return
      }

  subi:
    extends: Wrapping
    class: SubI
    summary: Subtracts `rhs` from `lhs`, wrapping around.
    computes: lhs - rhs
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.subi %a, %b : i32
        return
      }

  muli:
    extends: Wrapping
    class: MulI
    summary: Multiplies two integers, keeping the low bits.
    traits: [commutative]
    computes: lhs * rhs
    name_results: name_product
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.muli %a, %b overflow<nsw, nuw> : i32
        return
      }

  shli:
    extends: Wrapping
    class: ShLI
    summary: Shifts `lhs` left by `rhs` bits.
    computes:
      where: unsigned(rhs) < width(T)
      result: lhs << unsigned(rhs)
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.shli %a, %b : i32
        return
      }

  divsi:
    extends: Exact
    class: DivSI
    summary: Divides signed integers, rounding toward zero.
    computes:
      let:
        quotient: trunc_div(signed(lhs), signed(rhs))
      where: signed(quotient, T) == quotient
      result: quotient
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.divsi %a, %b exact : i32
        return
      }

  divui:
    extends: Exact
    class: DivUI
    summary: Divides unsigned integers, rounding down.
    computes: unsigned(lhs) // unsigned(rhs)
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.divui %a, %b : i32
        return
      }

  shrsi:
    extends: Exact
    class: ShRSI
    summary: Shifts right, filling with the sign bit.
    computes:
      where: unsigned(rhs) < width(T)
      result: signed(lhs) >> unsigned(rhs)
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.shrsi %a, %b : i32
        return
      }

  shrui:
    extends: Exact
    class: ShRUI
    summary: Shifts right, filling with zeros.
    computes:
      where: unsigned(rhs) < width(T)
      result: unsigned(lhs) >> unsigned(rhs)
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.shrui %a, %b exact : i32
        return
      }

  ceildivsi:
    extends: IntegerBinary
    class: CeilDivSI
    summary: Divides signed integers, rounding up.
    computes:
      let:
        quotient: ceil_div(signed(lhs), signed(rhs))
      where: signed(quotient, T) == quotient
      result: quotient
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.ceildivsi %a, %b : i32
        return
      }

  ceildivui:
    extends: IntegerBinary
    class: CeilDivUI
    summary: Divides unsigned integers, rounding up.
    computes: ceil_div(unsigned(lhs), unsigned(rhs))
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.ceildivui %a, %b : i32
        return
      }

  floordivsi:
    extends: IntegerBinary
    class: FloorDivSI
    summary: Divides signed integers, rounding down.
    computes:
      let:
        quotient: signed(lhs) // signed(rhs)
      where: signed(quotient, T) == quotient
      result: quotient
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.floordivsi %a, %b : i32
        return
      }

  remsi:
    extends: IntegerBinary
    class: RemSI
    summary: The remainder of a signed division; it has the sign of `lhs`.
    computes: trunc_rem(signed(lhs), signed(rhs))
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.remsi %a, %b : i32
        return
      }

  remui:
    extends: IntegerBinary
    class: RemUI
    summary: The remainder of an unsigned division.
    computes: unsigned(lhs) % unsigned(rhs)
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.remui %a, %b : i32
        return
      }

  andi:
    extends: IntegerBinary
    class: AndI
    summary: Bitwise and.
    traits: [commutative]
    computes: lhs & rhs
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.andi %a, %b : i32
        return
      }

  ori:
    extends: IntegerBinary
    class: OrI
    summary: Bitwise or.
    traits: [commutative]
    computes: lhs | rhs
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.ori %a, %b : i32
        return
      }

  xori:
    extends: IntegerBinary
    class: XOrI
    summary: Bitwise exclusive or.
    traits: [commutative]
    computes: lhs ^ rhs
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.xori %a, %b : i32
        return
      }

  maxsi:
    extends: IntegerBinary
    class: MaxSI
    summary: The larger of two signed integers.
    traits: [commutative]
    computes: max(signed(lhs), signed(rhs))
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.maxsi %a, %b : i32
        return
      }

  maxui:
    extends: IntegerBinary
    class: MaxUI
    summary: The larger of two unsigned integers.
    traits: [commutative]
    computes: max(unsigned(lhs), unsigned(rhs))
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.maxui %a, %b : i32
        return
      }

  minsi:
    extends: IntegerBinary
    class: MinSI
    summary: The smaller of two signed integers.
    traits: [commutative]
    computes: min(signed(lhs), signed(rhs))
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.minsi %a, %b : i32
        return
      }

  minui:
    extends: IntegerBinary
    class: MinUI
    summary: The smaller of two unsigned integers.
    traits: [commutative]
    computes: min(unsigned(lhs), unsigned(rhs))
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.minui %a, %b : i32
        return
      }

  mulsi_extended:
    extends: ExtendedProduct
    class: MulSIExtended
    summary: Both halves of the full product of two signed integers.
    computes:
      let:
        full: signed(lhs) * signed(rhs)
      result: [full, full >> width(T)]
    example: |
      func.func @f(%a: i32, %b: i32) {
        %low, %high = arith.mulsi_extended %a, %b : i32
        return
      }

  mului_extended:
    extends: ExtendedProduct
    class: MulUIExtended
    summary: Both halves of the full product of two unsigned integers.
    computes:
      let:
        full: unsigned(lhs) * unsigned(rhs)
      result: [full, full >> width(T)]
    example: |
      func.func @f(%a: i32, %b: i32) {
        %low, %high = arith.mului_extended %a, %b : i32
        return
      }

  addui_extended:
    class: AddUIExtended
    summary: Adds two unsigned integers, and tells whether the sum carried.
    traits: [pure, commutative, elementwise]
    operands: {lhs: T & IntegerLike, rhs: T}
    results:
      sum: T
      overflow: with_element(T, i1)
    result_names: [sum, overflow]
    format: >-
      $lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)
    computes:
      - lhs + rhs
      - (unsigned(lhs) + unsigned(rhs)) >> width(T)
    example: |
      func.func @f(%a: i32, %b: i32) {
        %sum, %overflow = arith.addui_extended %a, %b : i32, i1
        return
      }

  subui_extended:
    class: SubUIExtended
    summary: Subtracts two unsigned integers, and tells whether that borrowed.
    traits: [pure, elementwise]
    operands: {lhs: T & IntegerLike, rhs: T}
    results:
      diff: T
      borrow: with_element(T, i1)
    result_names: [diff, borrow]
    format: >-
      $lhs `,` $rhs attr-dict `:` type($diff) `,` type($borrow)
    computes:
      - lhs - rhs
      - unsigned(lhs) < unsigned(rhs)
    example: |
      func.func @f(%a: i32, %b: i32) {
        %diff, %borrow = arith.subui_extended %a, %b : i32, i1
        return
      }

  cmpi:
    class: CmpI
    summary: Compares two integers.
    traits: [pure, elementwise]
    attributes: {predicate: IntegerPredicate}
    operands: {lhs: T & IntegerLike, rhs: T}
    results:
      result: with_element(T, i1)
    format: >-
      $predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)
    computes:
      by: predicate
      cases:
        eq: lhs == rhs
        ne: lhs != rhs
        slt: signed(lhs) < signed(rhs)
        sle: signed(lhs) <= signed(rhs)
        sgt: signed(lhs) > signed(rhs)
        sge: signed(lhs) >= signed(rhs)
        ult: unsigned(lhs) < unsigned(rhs)
        ule: unsigned(lhs) <= unsigned(rhs)
        ugt: unsigned(lhs) > unsigned(rhs)
        uge: unsigned(lhs) >= unsigned(rhs)
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = arith.cmpi slt, %a, %b : i32
        return
      }
