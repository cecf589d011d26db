opgen: 1
dialect: toy
ops:
  a:
    operands: [x, y]

# 5:15: 'operands' must be a mapping
