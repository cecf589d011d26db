opgen: 1
dialect: toy
types:
  A:
    parameters:
      a: List[Int] = [1]

# 6:10: a List is absent when it is empty, so its default is []
