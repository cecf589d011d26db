opgen: 1
dialect: toy
ops:
  a:
    parse: read

# 5:12: a 'parse' hook needs a 'print' hook or a format beside it; add one
