opgen: 1
dialect: toy
ops:
  a:
    operands: {x: T}
    where:
      - T > 1

# 7:9: 'T' is of sort type, but int is needed here
