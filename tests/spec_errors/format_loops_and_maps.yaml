opgen: 1
dialect: toy
bases:
  Loop:
    attributes: {map: AffineMap, set: IntegerSet, maybe: "Optional[AffineMap]"}
    operands: {n: AnyType, xs: "Variadic[AnyType]"}
    results: {ys: "Variadic[AnyType]"}
    regions: {body: {}}
ops:
  no_arguments: {extends: Loop, format: "counters() `to`"}
  no_region: {extends: Loop, format: "counters($n) `to`"}
  like_many: {extends: Loop, format: "counters($body, $xs) `to`"}
  assigns_one: {extends: Loop, format: "assignments($body, $n) `to`"}
  assigns_results: {extends: Loop, format: "assignments($body, $ys) `to` $n $xs `:` functional-type(operands, results) $body attr-dict"}
  set_indices: {extends: Loop, format: "map-indices($set, $xs) `]`"}
  optional_map: {extends: Loop, format: "map-operands($maybe, $xs)"}
  map_of_results: {extends: Loop, format: "map-operands($map, $ys) $n `,` $xs `:` functional-type(operands, results) $body attr-dict"}
  one_type: {extends: Loop, format: "type-list($n)"}
  type_of_type: {extends: Loop, format: "parenthesized-types(type($xs))"}
  open_end: {extends: Loop, format: "counters($body) $n"}
  in_custom: {extends: Loop, format: "custom<Head>(counters($body)) $n `,` $xs `:` functional-type(operands, results) $body attr-dict"}
  in_type: {extends: Loop, format: "type(type-list($xs)) $n `,` $xs $body attr-dict"}
  too_late: {extends: Loop, format: "$body counters($body) `to` $n `,` $xs `:` functional-type(operands, results) attr-dict"}
  twice: {extends: Loop, format: "counters($body) `to` counters($body) `in` $n `,` $xs `:` functional-type(operands, results) $body attr-dict"}
  type_behind: {extends: Loop, format: "`(` assignments($body, $xs) `)` $n $body attr-dict `:` type($n) `,` functional-type($xs, $ys)"}
  anchored: {extends: Loop, format: "(`for` counters($body)^ `in`)? $n `,` $xs `:` functional-type(operands, results) $body attr-dict"}
  region_in_custom: {extends: Loop, format: "counters($body) `in` $n `,` $xs `:` functional-type(operands, results) custom<Body>($body) attr-dict"}

# 10:42: counters takes a region, and perhaps an operand that has their type
# 11:39: counters takes a region, and perhaps an operand that has their type
# 12:39: counters takes a region, and perhaps an operand that has their type
# 13:41: assignments takes a region and a variadic operand
# 14:64: a format shows only the type of a result; wrap this in type()
# 15:41: map-indices takes a required AffineMap and a variadic operand
# 16:42: map-operands takes a required AffineMap or IntegerSet, and a variadic operand
# 17:63: a format shows only the type of a result; wrap this in type()
# 18:38: type-list takes a variadic operand or result
# 19:42: parenthesized-types takes a variadic operand or result
# 20:38: put a literal, such as `]`, behind this list
# 21:52: a custom directive takes variables, type(), ref() and attr-dict
# 22:42: only operands and results have types
# 23:44: $body must stand behind this
# 24:56: a format has one counters at most
# 25:45: the type of 'xs' must be known in front of $body; put type($xs) there
# 26:45: an anchor is a variable, its type, or a directive that holds one
# 27:46: a custom directive reads $body without these names; move the region out of it
