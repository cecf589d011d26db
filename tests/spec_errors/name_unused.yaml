opgen: 1
dialect: toy
ops:
  a:
    operands: {x: AnyFlaot}

# 5:19: 'AnyFlaot' is bound but never used; did you mean 'AnyFloat'?
