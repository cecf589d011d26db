opgen: 1
dialect: toy
ops:
  a:
    regions:
      a: {variadic: true}
      b: {}

# 6:7: only the last can be variadic; move 'a' to the end
