opgen: 1
dialect: toy
bases:
  A: {extends: B}
  B: {extends: A}
ops:
  a: {extends: A}

# 4:3: 'A' depends on itself: A -> B -> A; break the cycle
