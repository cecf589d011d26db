opgen: 1
dialect: toy
ops:
  a:
    operands: {x: i32, y: i32}
    format: >-
      $x attr-dict

# 6:13: the format omits the operand 'y'; add $y
