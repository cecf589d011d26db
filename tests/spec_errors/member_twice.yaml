opgen: 1
dialect: toy
ops:
  a:
    operands: {x: i32}
    results: {x: i32}

# 6:15: 'x' is already declared on line 5; rename one
