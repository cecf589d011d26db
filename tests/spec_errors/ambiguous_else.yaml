opgen: 1
dialect: toy
ops:
  a:
    attributes: {x: "Optional[I32]", y: "Optional[I32]"}
    format: >-
      (`to` $x^) : (`to` $y)? attr-dict

# 7:7: ambiguous format: `to` can belong to this or to what follows; add a literal that tells them apart
