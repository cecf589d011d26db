opgen: 1
dialect: toy
interfaces:
  Costed:
    methods:
      cycles: {arguments: {lanes: int}, returns: int}
  Sized:
    for: types
    methods:
      bytes: {returns: int}
  Circle:
    methods:
      a: {returns: int, default: b()}
      b: {returns: int, default: a()}
ops:
  misspelt: {implements: {Costd: {}}}
  for_types: {implements: {Sized: {bytes: 1}}}
  no_method: {implements: {Costed: {cycle: 1}}}
  wrong_sort: {implements: {Costed: {cycles: f32}}}
  hidden: {attributes: {cycles: I32}, implements: {Costed: {}}}
  twice: {attributes: {lanes: I32}, implements: {Costed: {cycles: lanes}}}
  no_region: {implements: {CallableInterface: {}}}
  own: {}
attach:
  toy.own: {Costed: {cycles: 1}}
  arith.mull: {Costed: {cycles: 1}}

# 13:34: the defaults of a, b call each other without end; remove one
# 16:27: unknown interface 'Costd'; did you mean 'Costed'?
# 17:28: 'Sized' is for types, not ops
# 18:37: 'Costed' has no method 'cycle'; did you mean 'cycles'?
# 19:46: 'f32' is of sort type, but int is needed here
# 20:52: 'hidden' has a 'cycles' already, which is a method of 'Costed' too; rename one
# 21:67: 'lanes' is a name of 'twice' and an argument of 'cycles'; rename one, or write a hook
# 22:28: 'CallableInterface' needs a region; add that
# 25:3: 'toy.own' is this dialect's; give it 'implements'
# 26:3: unknown op 'arith.mull'; did you mean 'arith.muli'?
