opgen: 1
dialect: toy
types:
  A:
    parameters:
      a: Int
      b: Int
    format: >-
      `<` $a `>`

# 8:13: the format omits the parameter 'b'; add $b
