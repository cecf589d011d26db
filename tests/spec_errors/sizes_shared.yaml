opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: VariadicOfVariadic[i1, sizes]
      y: VariadicOfVariadic[i1, sizes]

# 7:7: 'sizes' holds other sizes already; choose another name
