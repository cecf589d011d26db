opgen: 1
dialect: toy
ops:
  end: {traits: [terminator], operands: {xs: "Variadic[AnyType]"}}
  no_arguments: {regions: {body: {implied: "lambda: end([])"}}}
  two: {regions: {a: {arguments: [i8], implied: "lambda x: end([x])"}, b: {}}}
  no_lambda: {regions: {body: {arguments: [i8], implied: "end([])"}}}
  no_python: {regions: {body: {arguments: [i8], implied: "lambda x end([x])"}}}
  too_many: {regions: {body: {arguments: [i8], implied: "lambda x, y: end([x])"}}}
  unknown_op: {regions: {body: {arguments: [i8], implied: "lambda x: ned([x])"}}}
  unknown_name: {regions: {body: {arguments: [i8], implied: "lambda x: end([y])"}}}
  no_op: {regions: {body: {arguments: [i8], implied: "lambda x: 1"}}}
  plain: {traits: [reads_plain_form], regions: {body: {}}}

# 5:44: an implied region must be the op's only one, and have 'arguments'
# 6:49: an implied region must be the op's only one, and have 'arguments'
# 7:58: write a lambda, as in lambda x: yield_(x)
# 8:68: cannot read this: invalid syntax; put ':' behind a lambda's names
# 9:58: 'body' has 1 argument, not 2
# 10:70: unknown op or function 'ned'; did you mean 'end'?
# 11:77: 'y' is never bound; bind it in a type pattern or under 'let'
# 12:65: build the region's ops here
# 13:20: the trait 'reads_plain_form' needs an op without regions and successors; remove the trait
