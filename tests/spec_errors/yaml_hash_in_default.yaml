opgen: 1
dialect: toy
ops:
  a:
    attributes:
      x: Any = #toy.point<1>

# 6:10: cannot read this: invalid syntax; YAML reads ' #' as a comment, so put the text in quotes
