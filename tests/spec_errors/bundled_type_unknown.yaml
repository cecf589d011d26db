opgen: 1
dialect: toy
ops:
  a:
    operands: {x: spirv.Tensro}

# 5:19: unknown type 'spirv.Tensro'; did you mean 'spirv.Tensor'?
