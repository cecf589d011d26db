opgen: 1
dialect: toy
ops:
  a:
    where:
      - not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not true

# 6:9: an expression nests 40 deep at most; split it up
