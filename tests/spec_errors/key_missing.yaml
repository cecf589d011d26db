opgen: 1
dialect: toy
enums:
  Mode: {summary: Has no cases.}

# 4:3: the key 'cases' is missing; add it. A mapping of names to numbers, or a list of names to be numbered in order.
