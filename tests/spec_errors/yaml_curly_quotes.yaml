opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: “tensor[f32, 4]”

# 6:10: cannot read this: invalid character '“' (U+201C); write straight quotes
