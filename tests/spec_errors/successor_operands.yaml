opgen: 1
dialect: toy
ops:
  a:
    operands: {x: i32}
    successors:
      next: {operands: x}

# 7:24: declare 'x' as Variadic[...] to pass it to this successor
