opgen: 1
dialect: toy
ops:
  a:
    operands: {x: AnyType}
    format: >-
      $x attr-dict

# 6:13: the type of 'x' cannot be known from this format; add type($x)
