opgen: 1
dialect: toy
ops:
  a:
  	summary: One.

# 5:3: not valid YAML: found character that cannot start any token; YAML does not allow tabs for indentation, so use spaces
