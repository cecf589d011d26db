opgen: 1
dialect: toy
ops:
  a:
    operands: {x: Elem}
    overloads:
      - {Elme: i8}

# 7:10: 'Elme' is never bound; did you mean 'Elem'?
