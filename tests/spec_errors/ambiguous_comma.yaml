opgen: 1
dialect: toy
ops:
  a:
    operands: {x: "Variadic[i32]", y: i32}
    format: >-
      $x `,` $y attr-dict

# 7:7: ambiguous format: `,` can belong to this or to what follows; add a literal that tells them apart
