opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: tensor[f32, Width]
    where:
      - Widht > 0

# 8:9: 'Widht' is never bound; did you mean 'Width'?
