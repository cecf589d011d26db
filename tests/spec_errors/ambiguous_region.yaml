opgen: 1
dialect: toy
ops:
  a:
    regions: {body: {}}
    format: >-
      attr-dict $body

# 7:7: ambiguous format: `{` can belong to this or to what follows; add a literal that tells them apart
