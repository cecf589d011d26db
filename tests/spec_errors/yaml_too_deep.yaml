opgen: 1
dialect: toy
ops: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]

# 3:38: a spec file nests 32 deep at most
