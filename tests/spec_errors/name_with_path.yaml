opgen: 1
dialect: ../toy

# 2:10: '../toy' is not a name of ASCII letters, digits and '_' that starts with a letter
