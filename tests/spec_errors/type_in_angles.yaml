opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: tensor<4xf32>

# 6:17: cannot read this: invalid decimal literal; write a type's parameters in square brackets, as in tensor[f32, 4]
