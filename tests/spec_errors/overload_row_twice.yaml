opgen: 1
dialect: toy
ops:
  a:
    operands: {x: T}
    overloads:
      - {T: i8}
      - {T: i8}

# 8:9: this row repeats an earlier one; remove it
