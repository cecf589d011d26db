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
