opgen: 1
dialect: toy
bases:
  Sized:
    operands: {n: index, sizes: "Variadic[index]"}
ops:
  bare: {extends: Sized, attributes: {s: Mixed}}
  two: {extends: Sized, attributes: {s: "Mixed[sizes, n]"}}
  misspelt: {extends: Sized, attributes: {s: "Mixed[size]"}}
  single: {extends: Sized, attributes: {s: "Mixed[n]"}}
  optional: {extends: Sized, attributes: {s: "Optional[Mixed[sizes]]"}}
  default: {extends: Sized, attributes: {s: "Mixed[sizes] = [1]"}}
  shared: {extends: Sized, attributes: {s: "Mixed[sizes]", t: "Mixed[sizes]"}}
  nested: {extends: Sized, attributes: {s: "Array[Mixed[sizes]]"}}
  open_end: {extends: Sized, attributes: {s: "Mixed[sizes]"}, format: "$n `,` $sizes attr-dict"}
  shown_twice: {extends: Sized, attributes: {s: "Mixed[sizes]"}, format: "$n `[` $sizes `]` $s attr-dict"}
  in_group: {extends: Sized, attributes: {s: "Mixed[sizes]"}, format: "$n (`[` $sizes^ `]`)? attr-dict"}
types:
  Shaped: {mnemonic: shaped, parameters: {s: "Mixed[sizes]"}}

# 7:42: 'Mixed' needs parameters in square brackets
# 8:42: 'Mixed' cannot be written with these parameters
# 9:43: a Mixed list must be required, and name a variadic operand of its own; did you mean 'sizes'?
# 10:41: a Mixed list must be required, and name a variadic operand of its own
# 11:43: a Mixed list must be required, and name a variadic operand of its own
# 12:42: a Mixed list must be required, and name a variadic operand of its own
# 13:60: a Mixed list must be required, and name a variadic operand of its own
# 14:51: a Mixed list cannot be an element of another
# 15:79: put a literal, such as `]`, behind this list
# 16:93: the format already has $s; remove one, or use ref()
# 17:80: a Mixed list cannot be optional; move it out
# 19:47: unknown parameter kind 'Mixed'; the builtin ones are Int, Float, Bool, Str, Keyword, Shape, Type, Attribute, Verbatim, List, Optional, AnyInteger, AnyFloat, tensor, vector, memref, shaped, complex, tuple, function, AnyType, SignlessInteger, SignedInteger, UnsignedInteger, Static
