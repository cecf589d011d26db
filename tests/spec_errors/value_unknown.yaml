opgen: 1
dialect: toy
ops:
  a:
    regions:
      body: {blocks: on}

# 6:22: unknown value 'on'; did you mean 'one'?
