opgen: 1
dialect: toy
ops:
  a:
    verify: lambda

# 5:13: a hook cannot be called 'lambda' in Python; rename it
