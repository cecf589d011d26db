opgen: 1
dialect: toy
bases:
  Binary: {}
ops:
  a: {extends: Binery}

# 6:16: unknown base 'Binery'; did you mean 'Binary'?
