opgen: 1
dialect: toy
ops:
  a:
    where:
      - not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not not true

# 6:9: a rule nests 40 deep at most; split it up
