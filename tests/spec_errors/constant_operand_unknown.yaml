opgen: 1
dialect: toy
ops:
  a:
    operands: {x: i32}
    constant_operands: [y]

# 6:25: 'y' is not an operand of the op
