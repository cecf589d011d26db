opgen: 1
dialect: toy
ops:
  a:
    operands: {x: other.Type}

# 5:19: unknown dialect 'other'; generate it in the same run
