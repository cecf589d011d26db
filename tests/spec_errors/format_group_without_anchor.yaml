opgen: 1
dialect: toy
ops:
  a:
    attributes: {x: "Optional[I32]", y: "Optional[I32]"}
    format: >-
      (`x` $x)? attr-dict

# 7:7: an optional group needs one anchor; mark what decides its presence with '^'
