opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: tensor[f32, N]
    where:
      - (true == (true == (true == (true == (true == (true == (true == (true == (true == (true == (true == (true == (true == (true == (true == (true == (true == (true == (N > 1) == true) == true) == true) == true) == true) == true) == true) == true) == true) == true) == true) == true) == true) == true) == true) == true) == true) == true)

# 8:10: this is too complex; name its parts under 'let'
