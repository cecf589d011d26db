opgen: 1
dialect: toy
ops:
  a:
    attributes: {x: Bool = no}

# 5:28: 'no' is not a value of Bool
