opgen: 1
dialect: toy
ops:
  a:
    results: {y: T}
    builder: {type: T}
    format: >-
      attr-dict

# 7:13: the type of 'y' cannot be known from this format; add type($y)
