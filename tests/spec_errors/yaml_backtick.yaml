opgen: 1
dialect: toy
ops:
  a:
    format: `(` attr-dict `)`

# 5:13: not valid YAML: found character that cannot start any token; put a format under `>-` on a line of its own, or in quotes
