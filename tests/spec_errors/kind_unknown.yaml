opgen: 1
dialect: toy
ops:
  a:
    attributes: {x: i32}

# 5:21: unknown attribute kind 'i32'; did you mean 'I32'?
