opgen: 1
dialect: toy
enums:
  E: {style: angle, cases: [a]}

# 4:14: the style 'angle' is an attribute's; add a 'mnemonic'
