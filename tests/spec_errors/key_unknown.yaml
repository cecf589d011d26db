opgen: 1
dialect: toy
ops:
  a:
    operand: {x: i32}

# 5:5: unknown key 'operand'; did you mean 'operands'?
