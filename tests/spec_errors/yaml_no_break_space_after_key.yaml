opgen: 1
dialect: toy
ops:
  a:
    summary: One.
    traits: [pure]

# 6:11: not valid YAML: mapping values are not allowed in this context; write a plain ':' and a plain space after a key
