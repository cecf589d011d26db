opgen: 1
dialect: toy
ops:
  a: {opcode: 1}
  b: {opcode: 0x1}

# 5:15: the opcode 0x1 is already taken by 'a'; choose another
