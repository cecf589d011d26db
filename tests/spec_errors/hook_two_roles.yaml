opgen: 1
dialect: toy
ops:
  a:
    verify: f
    name_results: f

# 5:13: the hook 'f' has another role at ops.yaml:6:19; rename one
