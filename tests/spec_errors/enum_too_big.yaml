opgen: 1
dialect: toy
enums:
  E: {storage: i8, cases: {a: 256}}

# 4:31: 256 does not fit in i8; set 'storage'
