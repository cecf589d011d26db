opgen: 1
dialect: toy
enums:
  E: {flags: true, cases: ["a|b"]}

# 4:28: a flag's name has no ',' or '|' and no space around it; rename 'a|b'
