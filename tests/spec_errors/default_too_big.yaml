opgen: 1
dialect: toy
ops:
  a:
    attributes: {x: I8 = 300}

# 5:26: 300 does not fit in i8
