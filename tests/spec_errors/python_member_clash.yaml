opgen: 1
dialect: toy
ops:
  a:
    operands: {in: i32, in_: i32}

# 5:25: 'in_' clashes with 'in' on line 5; rename one
