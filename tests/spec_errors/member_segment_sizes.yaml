opgen: 1
dialect: toy
ops:
  a:
    attributes: {operandSegmentSizes: "DenseArray[I32]"}

# 5:18: opgen adds 'operandSegmentSizes' itself; remove it
