opgen: 1
dialect: toy
ops:
  größe: {}

# 4:3: 'größe' is not a name of ASCII letters, digits, '_' and '.' that starts with a letter
