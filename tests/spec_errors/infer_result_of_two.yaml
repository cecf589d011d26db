opgen: 1
dialect: toy
ops:
  a:
    results: {x: AnyType, y: AnyType}
    infer: {x: {hook: choose}}

# 6:13: a hook infers only an op's one result
