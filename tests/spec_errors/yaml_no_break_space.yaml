opgen: 1
dialect: toy
ops:
  a:
    summary: One.

# 5:1: this line is indented with a character that only looks like a space; use spaces
