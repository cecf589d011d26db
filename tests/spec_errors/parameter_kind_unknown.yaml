opgen: 1
dialect: toy
types:
  A:
    parameters:
      a: Integer

# 6:10: unknown parameter kind 'Integer'; did you mean 'AnyInteger'?
