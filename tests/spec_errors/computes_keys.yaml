opgen: 1
dialect: toy
enums:
  Way: {storage: i32, cases: [up, down]}
bases:
  One:
    attributes: {way: Way, count: I32}
    operands: {x: T}
    results: {y: T}
ops:
  no_result: {operands: {x: i8}, computes: x}
  variadic: {extends: One, operands: {more: "Variadic[T]"}, computes: x}
  too_many: {extends: One, computes: [x, x]}
  only_where: {extends: One, computes: {where: x > 0}}
  hook_and_more: {extends: One, computes: {hook: f, result: x}}
  by_number: {extends: One, computes: {by: count, cases: {up: x}}}
  unknown_case: {extends: One, computes: {by: way, cases: {up: x, dawn: x}}}
  missing_case: {extends: One, computes: {by: way, cases: {up: x}}}
  taken: {extends: One, computes: {let: {T: x}, result: x}}
  twice: {extends: One, computes: {let: {z: nothing}, result: z + x}}

# 11:44: the op has no result to compute
# 12:71: a formula needs single values, and 'more' is not one; write 'computes: {hook: name}'
# 13:38: give one formula for each result: 1, not 2
# 14:40: give either 'result', or 'by' with 'cases'
# 15:43: a 'hook' computes it all; remove the other keys
# 16:44: 'count' is not an enum attribute that always has one case
# 17:67: 'dawn' is not a case of way; did you mean 'down'?
# 18:59: 'cases' lacks down; add that
# 19:42: 'T' is taken; choose another name
# 20:45: 'nothing' is never bound; bind it in a type pattern or under 'let'
