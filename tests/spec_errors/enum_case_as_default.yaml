opgen: 1
dialect: toy
enums:
  E: {cases: [on, no]}
ops:
  a:
    attributes: {e: E = off}

# 7:25: 'off' is not a case of E; its cases are on, no
