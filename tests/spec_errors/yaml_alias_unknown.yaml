opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: *S

# 6:10: '*S' has no anchor; if it is not a YAML alias, put the text in quotes
