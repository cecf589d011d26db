opgen: 1
dialect: toy
ops:
  loop: {}
  a: {parent: lop}

# 5:15: unknown op 'lop'; did you mean 'loop'?
