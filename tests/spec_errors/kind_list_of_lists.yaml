opgen: 1
dialect: toy
ops:
  a:
    attributes: {x: "List[List[I32]]"}

# 5:27: a List has no brackets to hold lists or flags apart; write Array
