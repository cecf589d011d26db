opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: tenser[f32, 4]

# 6:10: unknown type 'tenser'; did you mean 'tensor'?
