opgen: 1
dialect: toy
ops:
  a:
    operands: {x: i32}
    format: >-
      $x

# 6:13: the format has no place for other attributes; add attr-dict
