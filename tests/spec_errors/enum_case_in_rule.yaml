opgen: 1
dialect: toy
enums:
  E: {cases: [fast]}
ops:
  a:
    attributes: {e: E}
    where:
      - e == "fest"

# 9:14: 'fest' is not a case of e; did you mean 'fast'?
