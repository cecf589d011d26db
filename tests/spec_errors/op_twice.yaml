opgen: 1
dialect: toy
ops:
  a: {}
  b: {mnemonic: a}

# 5:3: the op 'a' is already defined at ops.yaml:4:3; rename one
