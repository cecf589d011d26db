opgen: 1
dialect: linalg
summary: The pieces of the named ops' bodies. Each picks its op by the type of its values.

fragments:
  resized:
    summary: A float of another width.
    arguments: {x: value, To: type}
    result: >-
      x if type(x) == To
      else arith.extf[To](x) if width(type(x)) < width(To)
      else arith.truncf[To](x) if width(type(x)) > width(To)
      else arith.convertf[To](x)

  to_float:
    arguments: {x: value, To: type, is_unsigned: bool}
    where: type(x) in AnyFloat or type(x) in AnyInteger
    result: >-
      resized(x, To) if type(x) in AnyFloat
      else arith.uitofp[To](x) if is_unsigned
      else arith.sitofp[To](x)

  to_integer:
    arguments: {x: value, To: type, is_unsigned: bool}
    where: To in AnyInteger
    result: >-
      (arith.fptoui[To](x) if is_unsigned else arith.fptosi[To](x)) if type(x) in AnyFloat
      else arith.index_cast[To](x) if type(x) not in AnyInteger
      else arith.trunci[To](x) if width(type(x)) > width(To)
      else arith.extui[To](x) if is_unsigned
      else arith.extsi[To](x)

  complex_resized:
    arguments: {x: value, To: type}
    let:
      real: complex.re(x)
      imaginary: complex.im(x)
    result: >-
      complex.create[To](resized(real, part_type(To)), resized(imaginary, part_type(To)))

  real_to_complex:
    arguments: {x: value, To: type, is_unsigned: bool}
    let:
      Part: part_type(To)
    result: >-
      complex.create[To](to_float(x, Part, is_unsigned), arith.constant[Part](value=0.0))

  converted_to:
    summary: A number of any type, in another.
    arguments: {x: value, To: type, is_unsigned: bool}
    result: >-
      x if type(x) == To
      else to_float(x, To, is_unsigned) if To in AnyFloat
      else to_integer(x, To, is_unsigned) if To not in complex
      else complex_resized(x, To) if type(x) in complex
      else real_to_complex(x, To, is_unsigned)

  signed_to:
    arguments: {x: value, like: value}
    result: converted_to(x, type(like), false)

  unsigned_to:
    arguments: {x: value, like: value}
    result: converted_to(x, type(like), true)

  centered:
    summary: A quantized number, less its zero point.
    arguments: {x: value, zero: value, like: value}
    result: minus(signed_to(x, like), signed_to(zero, like))

  scaled:
    summary: A number times its scale.
    arguments: {x: value, scale: value, like: value, is_unsigned: bool}
    let:
      To: type(like)
    result: >-
      arith.scaling_extf[To](x, scale)
      if type(x) in AnyFloat and type(scale) in AnyFloat and width(type(x)) < width(To)
      else times(converted_to(x, To, is_unsigned), converted_to(scale, To, is_unsigned))

  plus:
    arguments: {a: value, b: value}
    where: type(a) != index
    result: >-
      arith.addf(a, b) if type(a) in AnyFloat
      else complex.add(a, b) if type(a) in complex
      else arith.ori(a, b) if type(a) == i1
      else arith.addi(a, b)

  minus:
    arguments: {a: value, b: value}
    where: type(a) != index and type(a) != i1
    result: >-
      arith.subf(a, b) if type(a) in AnyFloat
      else complex.sub(a, b) if type(a) in complex
      else arith.subi(a, b)

  times:
    arguments: {a: value, b: value}
    where: type(a) != index
    result: >-
      arith.mulf(a, b) if type(a) in AnyFloat
      else complex.mul(a, b) if type(a) in complex
      else arith.andi(a, b) if type(a) == i1
      else arith.muli(a, b)

  quotient:
    arguments: {a: value, b: value, is_unsigned: bool}
    where: type(a) != index and type(a) != i1
    result: >-
      arith.divui(a, b) if is_unsigned
      else arith.divf(a, b) if type(a) in AnyFloat
      else complex.div(a, b) if type(a) in complex
      else arith.divsi(a, b)

  larger:
    arguments: {a: value, b: value}
    where: type(a) != index
    result: arith.maximumf(a, b) if type(a) in AnyFloat else arith.maxsi(a, b)

  smaller:
    arguments: {a: value, b: value}
    where: type(a) != index
    result: arith.minimumf(a, b) if type(a) in AnyFloat else arith.minsi(a, b)

  larger_unsigned:
    arguments: {a: value, b: value}
    where: type(a) in AnyInteger and type(a) != i1
    result: arith.maxui(a, b)

  smaller_unsigned:
    arguments: {a: value, b: value}
    where: type(a) in AnyInteger and type(a) != i1
    result: arith.minui(a, b)

  of_one:
    summary: The function of this name.
    arguments: {kind: str, x: value}
    where: type(x) in AnyFloat
    result: >-
      arith.negf(x) if kind == "negf"
      else arith.mulf(x, x) if kind == "square"
      else arith.divf(arith.constant[type(x)](value=1.0), x) if kind == "reciprocal"
      else math.absf(x) if kind == "abs"
      else math.exp(x) if kind == "exp"
      else math.log(x) if kind == "log"
      else math.ceil(x) if kind == "ceil"
      else math.floor(x) if kind == "floor"
      else math.round(x) if kind == "round"
      else math.sqrt(x) if kind == "sqrt"
      else math.rsqrt(x) if kind == "rsqrt"
      else math.tanh(x) if kind == "tanh"
      else math.erf(x) if kind == "erf"
      else math.sin(x) if kind == "sin"
      else math.cos(x) if kind == "cos"
      else math.tan(x) if kind == "tan"
      else math.acos(x) if kind == "acos"
      else math.acosh(x) if kind == "acosh"
      else math.asin(x) if kind == "asin"
      else math.asinh(x) if kind == "asinh"
      else math.atan(x) if kind == "atan"
      else math.atanh(x) if kind == "atanh"
      else math.log10(x) if kind == "log10"
      else math.log1p(x) if kind == "log1p"
      else math.log2(x)

  of_two:
    summary: The function of this name.
    arguments: {kind: str, a: value, b: value}
    result: >-
      plus(a, b) if kind == "add"
      else minus(a, b) if kind == "sub"
      else times(a, b) if kind == "mul"
      else quotient(a, b, false) if kind == "div"
      else quotient(a, b, true) if kind == "div_unsigned"
      else larger(a, b) if kind == "max_signed"
      else smaller(a, b) if kind == "min_signed"
      else larger_unsigned(a, b) if kind == "max_unsigned"
      else smaller_unsigned(a, b) if kind == "min_unsigned"
      else math.powf(a, b)

  stirred:
    summary: One step of a linear congruential generator.
    arguments: {x: value}
    let:
      product: times(x, signed_to(arith.constant[i64](value=1103515245), x))
    result: plus(product, signed_to(arith.constant[i64](value=12345), x))

  random_between:
    summary: A number that depends on the seed and on the first two loops.
    arguments: {low: value, high: value, seed: value}
    let:
      offset: converted_to(arith.constant[i64](value=2147483647), f64, false)
      column: converted_to(linalg.index(dim=1), i32, false)
      row: converted_to(linalg.index(dim=0), i32, false)
      bits: stirred(plus(column, stirred(plus(row, seed))))
      positive: plus(offset, converted_to(bits, f64, false))
      step: times(minus(high, low), arith.constant[f64](value=2.3283064e-10))
    result: plus(times(positive, step), low)

functions:
  part_type:
    summary: The type of a complex number's parts.
    arguments: {whole: type}
    returns: type
