opgen: 1
dialect: toy
fragments:
  two: {result: "2"}
bases:
  One:
    operands: {x: T}
    results: {y: T}
ops:
  misspelt: {extends: One, computes: sqr(x)}
  builds: {extends: One, computes: misspelt(x)}
  fragment: {extends: One, computes: x + two()}
  power: {extends: One, computes: x ** 2}
  result: {extends: One, computes: x + y}
  count: {extends: One, computes: "exp(x, x)"}
  keyword: {extends: One, computes: exp(a=x)}
  no_type: {extends: One, computes: signed(x + 1)}
  mode: {extends: One, computes: 'rounded(x, T, "up")'}
  inside: {extends: One, computes: sum(range(floor(x)))}
  index: {extends: One, computes: {let: {i: x + 1}, result: "[1, 2][i]"}}
  chains: {extends: One, computes: 0 < (0 < x < 1) < 1}

# 10:38: unknown function 'sqr'; did you mean 'sqrt'?
# 11:36: unknown function 'misspelt'
# 12:42: a formula cannot call a fragment
# 13:35: write pow(a, b) instead of '**'
# 14:40: 'y' is of sort value, but a number is needed here
# 15:36: exp takes (number), not 2 arguments
# 16:37: a function takes arguments by position only
# 17:37: 'x + 1' is no operand, so give signed a type too
# 18:49: 'up' is not a rounding mode; write one of to_nearest_even, to_nearest_away, toward_zero, downward, upward
# 19:46: 'floor' works on elements, so it cannot stand here
# 20:69: 'i' differs by element, so it cannot stand here
# 21:41: this is too complex; name its parts under 'let'
