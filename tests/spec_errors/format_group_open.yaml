opgen: 1
dialect: toy
ops:
  a:
    attributes: {x: "Optional[I32]", y: "Optional[I32]"}
    format: >-
      (`x` $x^ attr-dict

# 6:13: the format ends too early; close its parentheses
