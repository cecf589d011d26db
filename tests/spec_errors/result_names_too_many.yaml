opgen: 1
dialect: toy
ops:
  a:
    results: {x: i32}
    result_names: [a, b]

# 6:23: there are more names than results; remove this one
