opgen: 1
dialect: toy
ops:
  a:
    operands: {x: tensor}
    where:
      - x.rank == 2

# 7:9: an expression has functions, not members; write rank(x)
