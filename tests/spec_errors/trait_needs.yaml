opgen: 1
dialect: toy
ops:
  a:
    traits: [symbol]

# 5:14: the trait 'symbol' needs the attribute 'sym_name: SymbolName'; add that
