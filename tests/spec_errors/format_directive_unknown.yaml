opgen: 1
dialect: toy
ops:
  a:
    format: >-
      attr_dict

# 6:7: 'attr_dict' is not a directive; did you mean 'attr-dict'?
