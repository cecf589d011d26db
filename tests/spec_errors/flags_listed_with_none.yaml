opgen: 1
dialect: toy
enums:
  Access: {flags: true, cases: [none, read]}

# 4:33: a list would give 'none' a bit; number the cases, as in {none: 0, a: 1}
