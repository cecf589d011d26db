opgen: 1
dialect: toy
sets:
  A: [i1, A]

# 4:3: 'A' depends on itself: A -> A; break the cycle
