opgen: 1
dialect: toy
ops:
  a:
    operands: {x: tensor[f32, 4]}

# 5:25: not valid YAML: did not find expected ',' or '}'; inside [...] and {...}, put text with brackets or commas in quotes
