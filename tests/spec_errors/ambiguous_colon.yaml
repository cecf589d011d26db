opgen: 1
dialect: toy
ops:
  a:
    attributes: {x: Any}
    results: {y: AnyType}
    format: >-
      $x `:` type($y) attr-dict

# 8:7: ambiguous format: `:` can belong to this or to what follows; add a literal that tells them apart
