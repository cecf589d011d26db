opgen: 1
dialect: toy
ops:
  misspelt: {operands: {x: memref}, effects: [reed(x)]}
  no_value: {attributes: {n: I32}, effects: [read(n)]}
  both: {traits: [pure], effects: [write]}
  no_region: {control_flow: [{to: results}]}
  unknown: {regions: {body: {}}, control_flow: [{to: bdy}]}
  passes:
    operands: {x: i32}
    regions: {body: {}}
    control_flow: [{from: body, to: results, passes: x}]
  yields: {regions: {body: {yields: [T]}}}

# 4:47: 'reed(x)' is not an effect; did you mean 'read'?
# 5:51: this is of sort int, not a value
# 6:26: a pure op has no effects; remove one of the two
# 7:30: 'control_flow' needs a region; add one
# 8:54: the op has no region 'bdy'; did you mean 'body'?
# 12:54: a region passes what its terminator yields; remove this
# 13:38: 'T' is never bound; bind it in a type pattern or under 'let'
