opgen: 1
dialect: toy
ops:
  a:
    where: [min(1, 2) > 0]

# 5:16: cannot read this: '(' was never closed; inside YAML's [...] or {...}, put text with commas in quotes
# 5:21: cannot read this: unmatched ')'; inside YAML's [...] or {...}, put text with commas in quotes
