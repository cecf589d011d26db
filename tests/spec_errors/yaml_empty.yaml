

# 1:1: the key 'dialect' is missing; add it. The dialect's name, the same in every file of the directory.
# 1:1: the key 'opgen' is missing; add it. The version of the spec format: 1.
