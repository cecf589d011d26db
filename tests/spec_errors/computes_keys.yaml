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
