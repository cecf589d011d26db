opgen: 1
dialect: toy
ops:
  a:
    results: {y: "Optional[AnyType]"}
    format: >-
      type($y) `index` attr-dict

# 7:7: ambiguous format: `index` can belong to this or to what follows; add a literal that tells them apart
