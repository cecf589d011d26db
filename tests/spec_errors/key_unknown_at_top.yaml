opgen: 1
dialect: toy
opts: {}

# 3:1: unknown key 'opts'; did you mean 'ops'?
