opgen: 1
dialect: toy
ops:
  a:
    operands: {x: T}
    where:
      - is_statik(T)

# 7:9: unknown function 'is_statik'; did you mean 'is_static'?
