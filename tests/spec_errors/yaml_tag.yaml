opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: !toy.type

# 6:10: YAML reads a leading '!' as a tag; put the text in quotes
