opgen: 1
dialect: toy
ops:
  a:
    operands: {x:i32}

# 5:16: write a plain ':' and a space after a key
