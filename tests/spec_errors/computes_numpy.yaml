opgen: 1
dialect: toy
bases:
  One:
    attributes: {axis: I32}
    operands: {x: T}
    results: {y: T}
ops:
  no_call: {extends: One, computes: {numpy: numpy.cumsum}}
  no_module: {extends: One, computes: {numpy: cumsum(x)}}
  keyword: {extends: One, computes: {numpy: "numpy.cumsum(x, axis=axis)"}}
  unbound: {extends: One, computes: {numpy: "numpy.cumsum(x, axes)"}}
  and_more: {extends: One, computes: {numpy: numpy.cumsum(x), result: x}}
  and_hook: {extends: One, computes: {numpy: numpy.cumsum(x), hook: f}}
  no_result: {operands: {x: i8}, computes: {numpy: numpy.cumsum(x)}}

# 9:45: write a call with the function's module, and arguments by position, as in numpy.cumsum(input, axis)
# 10:47: write a call with the function's module, and arguments by position, as in numpy.cumsum(input, axis)
# 11:45: write a call with the function's module, and arguments by position, as in numpy.cumsum(input, axis)
# 12:62: 'axes' is never bound; did you mean 'axis'?
# 13:38: a 'numpy' computes it all; remove the other keys
# 14:38: a 'hook' computes it all; remove the other keys
# 15:44: the op has no result to compute
