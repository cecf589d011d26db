opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: tensor[f32, *S]
    let:
      R: remov(S, 0)
    where:
      - len(R) > 0
    results:
      y: tensor[f32, *R]

# 8:10: unknown function 'remov'; did you mean 'remove'?
