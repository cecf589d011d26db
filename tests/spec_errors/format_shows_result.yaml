opgen: 1
dialect: toy
ops:
  a:
    results: {y: i32}
    format: >-
      $y attr-dict

# 7:7: a format shows only the type of a result; wrap this in type()
