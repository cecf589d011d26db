opgen: 1
dialect: toy
sets:
  S0: [i1]
  S1: ['tuple[S0, S0, S0, S0, S0, S0, S0, S0, S0]']
  S2: ['tuple[S1, S1, S1, S1, S1, S1, S1, S1, S1]']
  S3: ['tuple[S2, S2, S2, S2, S2, S2, S2, S2, S2]']
  S4: ['tuple[S3, S3, S3, S3, S3, S3, S3, S3, S3]']
  S5: ['tuple[S4, S4, S4, S4, S4, S4, S4, S4, S4]']
  S6: ['tuple[S5, S5, S5, S5, S5, S5, S5, S5, S5]']

# 9:3: a set has 50000 parts at most, with those of the sets in it
