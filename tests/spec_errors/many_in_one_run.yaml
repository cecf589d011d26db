opgen: 1
dialect: toy
enums:
  E: {storage: i2, cases: {a: 9}}
bases:
  B:
    operands: {x: tensr}
    traits: [pur]
ops:
  a: {extends: B}
  b: {extends: B}
  c:
    attributes: {e: E}
  d: {sumary: One.}
  f:
    operands: {x: i32}
    where:
      - M > 0
    format: $y attr-dict

# 4:31: 9 does not fit in i2; set 'storage'
# 7:19: 'tensr' is bound but never used; did you mean 'tensor'?
# 8:14: unknown trait 'pur'; did you mean 'pure'?
# 14:7: unknown key 'sumary'; did you mean 'summary'?
# 18:9: 'M' is never bound; bind it in a type pattern or under 'let'
# 19:13: 'y' is not declared; declare it, or remove this
