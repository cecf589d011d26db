opgen: 1
dialect: toy
enums:
  E: {flags: yes, cases: [a]}

# 4:14: 'flags' must be true or false
