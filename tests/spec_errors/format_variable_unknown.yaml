opgen: 1
dialect: toy
ops:
  a:
    operands: {left: i32, right: i32}
    format: >-
      $lef `,` $rigt attr-dict

# 7:7: 'lef' is not declared; did you mean 'left'?
# 7:16: 'rigt' is not declared; did you mean 'right'?
