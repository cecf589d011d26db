opgen: 1
dialect: toy
types:
  A:
    parameters: {width: Int}
    bytecode: {code: 1, fields: {widht: Unsigned}}
  B:
    bytecode: {code: 1}
  C:
    parameters: {width: Int}
    bytecode: {code: 2}
  D:
    parameters: {width: Int}
    bytecode: {code: 3, fields: {width: Unsinged}}
ops:
  a:
    attributes: {x: I32}
    bytecode: {added: [x]}
  b:
    bytecode: {added: [y]}
  c:
    attributes: {x: I32}
    bytecode: {omitted: [x]}

# 6:34: 'widht' is not a parameter; did you mean 'width'?
# 8:22: 'A' has the code 1 already
# 11:22: no field gives the parameter 'width'; add one, or a 'hook'
# 14:41: unknown value 'Unsinged'; did you mean 'Unsigned'?
# 18:24: older files lack 'x', so it must be optional or have a default
# 20:24: 'y' is not an attribute
# 23:26: 'x' is an attribute, so it is not omitted
