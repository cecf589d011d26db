opgen: 1
dialect: toy
ops:
  a:
    attributes: {x: I32}
    format: >-
      (`x` $x^)? attr-dict

# 7:12: 'x' is required, but this part is optional; make it optional or variadic, or move it out
