opgen: 1
dialect: toy
ops:
  a:
    results: {x: AnyType, y: AnyType}
    infer_result: choose

# 6:19: an 'infer_result' hook needs an op with exactly one result
