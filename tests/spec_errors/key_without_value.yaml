opgen: 1
dialect: toy
ops:
  a:
    summary:

# 5:13: 'summary' must be text
