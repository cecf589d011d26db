opgen: 1
dialect: vector
summary: The enums, sets and interface that the vector ops share.
description: >-
  Ops on vectors of any rank, with fixed or scalable sizes: their elements and shapes,
  reductions, masks, and transfers to and from memory.
hooks: opgen.hooks.vector

enums:
  CombiningKind:
    summary: How a reduction joins two numbers.
    mnemonic: kind
    cases:
      [add, mul, minui, minsi, minnumf, maxui, maxsi, maxnumf, and, or, xor, minimumf, maximumf]
  IteratorType:
    summary: Whether a dimension of a contraction is kept or combined away.
    mnemonic: iterator_type
    cases: [parallel, reduction]
  Punctuation:
    summary: What is printed behind a value.
    mnemonic: punctuation
    cases: [no_punctuation, newline, comma, open, close]

sets:
  Whole:
    - AnyInteger | index
  WithSizes:
    - vector & Where[rank(self) > 0]
  WithBits:
    - vector & Where[element(self) not in i0 | si0 | ui0]
  Fixed:
    - vector & Where[not is_scalable(self)]
  Lanes:
    - vector[i1, ...] & Where[rank(self) > 0]

interfaces:
  Maskable:
    summary: An op that may stand inside `vector.mask`.
    methods:
      mask_type: {returns: type}
      takes_passthru: {returns: bool, default: "false"}
