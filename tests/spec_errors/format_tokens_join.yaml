opgen: 1
dialect: toy
ops:
  a:
    attributes: {n: I32}
    format: >-
      `x` `` $n attr-dict

# 7:14: this would be printed as one token with what stands before it; put ` ` between them
