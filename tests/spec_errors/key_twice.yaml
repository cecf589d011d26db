opgen: 1
dialect: toy
ops:
  a:
    summary: One.
    summary: Two.

# 6:5: 'summary' is already given on line 5; remove or rename one
