opgen: 1
dialect: arith
summary: The flags, predicates and sets of types that the arith ops share.
description: Integer and floating-point arithmetic on scalars, vectors and tensors.
hooks: opgen.hooks.arith
cpp:
  header: mlir/Dialect/Arith/IR/Arith.h
  library: MLIRArithDialect

enums:
  Overflow:
    cpp: {name: IntegerOverflowFlags}
    summary: The kinds of wrap-around that are promised not to happen.
    mnemonic: overflow
    flags: true
    cases: {none: 0, nsw: 1, nuw: 2}
  FastMath:
    cpp: {name: FastMathFlags}
    summary: The liberties that may be taken with floating-point rules.
    mnemonic: fastmath
    flags: true
    separator: ","
    cases:
      {none: 0, reassoc: 1, nnan: 2, ninf: 4, nsz: 8, arcp: 16, contract: 32, afn: 64, fast: 127}
  RoundingMode:
    cpp: {name: RoundingMode}
    cases: [to_nearest_even, downward, upward, toward_zero, to_nearest_away]
  IntegerPredicate:
    cpp: {name: CmpIPredicate}
    storage: i64
    cases: [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]
  FloatPredicate:
    cpp: {name: CmpFPredicate}
    summary: If an operand is NaN, the `o` cases are false and the `u` cases are true.
    storage: i64
    cases:
      ["false", oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, "true"]
  AtomicRMWKind:
    cpp: {name: AtomicRMWKind}
    summary: How a new value is combined with one that is there.
    storage: i64
    cases:
      [addf, addi, andi, assign, maximumf, maxnumf, maxs, maxu, minimumf, minnumf, mins, minu,
       mulf, muli, ori, xori]

sets:
  FixedInteger:
    - SignlessInteger & Where[width(self) > 0]
  IntegerLike:
    - FixedInteger | index
    - vector[FixedInteger | index, ...]
    - tensor[FixedInteger | index, ...]
  FixedIntegerLike:
    - FixedInteger
    - vector[FixedInteger, ...]
    - tensor[FixedInteger, ...]
  FloatLike:
    - AnyFloat
    - vector[AnyFloat, ...]
    - tensor[AnyFloat, ...]
  BoolLike:
    - i1
    - vector[i1, ...]
    - tensor[i1, ...]
  IndexCastable:
    - IntegerLike
    - memref[FixedInteger | index, ...]
  Bitcastable:
    - FixedIntegerLike | FloatLike
    - memref[FixedInteger | AnyFloat, ...]
