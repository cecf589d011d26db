opgen: 1
dialect: toy
ops:
  a:
    opcode: -1

# 5:13: an opcode is from 0 to 2**32 - 1
