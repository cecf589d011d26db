opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: tensor[f32, A + 1]
      y: tensor[f32, N]
    let:
      A: rank(x) + N

# 6:7: this needs 'A', which in turn depends on it; break the cycle
