opgen: 1
dialect: toy
ops:
  a:
    operands: {x: i32}
    format: >-
      custom<A>(ref($x)) $x attr-dict

# 7:21: ref() needs a variable or type that stands earlier in the format
