opgen: 1
dialect: toy
ops:
  a: &a {}
  b:
    <<: *a

# 6:5: unknown key '<<'; YAML's merge key is not read, so share through 'extends'
