opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: Optional[tensor[f32, N]]
    where:
      - N > 0

# 8:9: 'N' is bound only by something that may be absent; bind it elsewhere too
