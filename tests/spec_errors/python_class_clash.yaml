opgen: 1
dialect: toy
ops:
  my_op: {}
  MyOp: {}

# 5:3: 'MyOp' and 'my_op' at ops.yaml:4:3 would both be 'MyOp' in Python; rename one, or give the op a 'class'
