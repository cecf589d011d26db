opgen: 1
dialect: toy
ops:
  a：{}

# 4:3: 'ops' must be a mapping; write a plain ':' and a space after a key
