opgen: 1
dialect: toy
ops:
  a:
    results: {y: Out}
    builder: {type: Otu}

# 6:21: 'Otu' is not a type variable of a result; did you mean 'Out'?
