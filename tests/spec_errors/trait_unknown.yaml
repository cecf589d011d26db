opgen: 1
dialect: toy
ops:
  a:
    traits: [comutative]

# 5:14: unknown trait 'comutative'; did you mean 'commutative'?
