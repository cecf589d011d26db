opgen: 1
dialect: toy
ops:
  a:
    opcode: 001000.1

# 5:13: 'opcode' must be an integer
