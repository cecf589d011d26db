opgen: 1
dialect: sheet
summary: How a program is simplified and lowered.

rewrites:
  sheet-identities:
    canonical: true
    rules:
      flip_back:
        match: flip(flip(x))
        replace: x
      flip_once:
        summary: Flips the product in place of both factors.
        match: mul(flip(a), flip(b))
        replace: flip(mul(a, b))
      times_one:
        match: mul(x, factor)
        either_order: true
        where: all(n == 1 for n in constant(factor))
        replace: x

conversions:
  sheet-to-arith:
    summary: Tables of a known size become vectors.
    illegal: [sheet]
    types:
      - match: tensor[T, *Sizes] & Static
        replace: vector[T, *Sizes]
    rules:
      constant:
        match: sheet.constant[T](value=numbers)
        replace: arith.constant[converted(T)](value=elements(numbers))
      add:
        match: add(a, b)
        replace: arith.addf(a, b, fastmath=[fastmath])
      mul:
        match: mul(a, b)
        replace: arith.mulf(a, b, fastmath=[fastmath])
      function:
        match: >-
          sheet.function(sym_name=name, function_type=F, sym_visibility=visibility,
                         body=body)
        replace: >-
          func.func(sym_name=name, function_type=converted(F), sym_visibility=visibility,
                    body=body)
      return:
        match: return_(x)
        replace: func.return_([x])

passes:
  sheet-lower:
    summary: Lowers to `func` and `arith`.
    options:
      fastmath:
        summary: What the arithmetic may assume.
        type: [none, contract, fast]
        default: none
    conversion: sheet-to-arith

  sheet-compile:
    summary: Takes a program all the way to `func` and `arith`.
    pipeline: inline, infer-types, canonicalize, cse, sheet-lower
