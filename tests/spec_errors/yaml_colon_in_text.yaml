opgen: 1
dialect: toy
ops:
  a:
    summary: Adds: two numbers.

# 5:18: not valid YAML: mapping values are not allowed in this context; check the indentation, and put text that holds ': ' in quotes
