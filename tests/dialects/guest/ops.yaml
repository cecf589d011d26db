opgen: 1
dialect: guest
summary: Builds on a dialect beside it, and on bundled ones.

types:
  Box:
    mnemonic: box
    parameters: {cell: kit.Cell, at: kit.Point, mode: kit.Mode = exact}

ops:
  checked: {extends: kit.Checked, traits: [kit.narrow]}
  tiled: {extends: kit.Tiled}
  mix:
    attributes:
      sizes: kit.Ints[rows, _]
      access: kit.Access
      storage: spirv.StorageClass
    operands:
      real: kit.Real
      tensor: spirv.Tensor[T, rows]
    results:
      pair: kit.Pair[T, real]
    format: >-
      $sizes $access $storage $real `,` $tensor attr-dict `:` type($real) `,` type($tensor)
  borrower: {extends: blank.Lent}
  add: {extends: arith.Wrapping}
