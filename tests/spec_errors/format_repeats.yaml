opgen: 1
dialect: toy
ops:
  a:
    operands: {x: i32}
    format: >-
      $x $x attr-dict

# 7:10: the format already has $x; remove one, or use ref()
