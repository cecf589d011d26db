opgen: 1
dialect: arith
summary: Identities that make arithmetic simpler.

# A splat counts as the number that it repeats.
functions:
  is_integer:
    summary: Whether `x` is a constant with the low bits of `n`.
    arguments: {x: constant, n: int}
    returns: bool
  is_least:
    summary: Whether `x` is the least signed integer of its type.
    arguments: {x: constant}
    returns: bool
  is_greatest:
    summary: Whether `x` is the greatest signed integer of its type.
    arguments: {x: constant}
    returns: bool
  is_float:
    summary: Whether `x` is exactly the float that Python writes as `text`.
    arguments: {x: constant, text: str}
    returns: bool
  splat:
    summary: The integer that `x` is. Without one, the rule does not apply.
    arguments: {x: value}
    returns: int
  integer:
    summary: A constant with the low bits of `n`. If the type has none, the rule does not apply.
    arguments: {n: int, type: type}
    returns: value

fragments:
  bits_of:
    arguments: {T: type}
    result: 64 if element(T) == index else width(T)
  resized_signed:
    arguments: {x: value, T: type}
    result: x if type(x) == T else extsi[T](x) if width(x) < width(T) else trunci[T](x)
  resized_unsigned:
    arguments: {x: value, T: type}
    result: x if type(x) == T else extui[T](x) if width(x) < width(T) else trunci[T](x)
  mirrored:
    summary: The predicate that gives the same for swapped operands.
    arguments: {p: str}
    let:
      before: '["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]'
      after: '["eq", "ne", "sgt", "sge", "slt", "sle", "ugt", "uge", "ult", "ule"]'
    result: "[new for old, new in zip(before, after) if old == p][0]"
  opposite:
    summary: The predicate that holds where `p` does not.
    arguments: {p: str}
    let:
      before: '["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]'
      after: '["ne", "eq", "sge", "sgt", "sle", "slt", "uge", "ugt", "ule", "ult"]'
    result: "[new for old, new in zip(before, after) if old == p][0]"

rewrites:
  arith-identities:
    summary: These expect a commutative op's constant last, where canonicalization puts it.
    canonical: true
    rules:
      # Sums and differences. New ops promise nothing about overflow.
      addi_zero:
        match: addi(x, c)
        where: is_integer(c, 0)
        replace: x
      subi_zero:
        match: subi(x, c)
        where: is_integer(c, 0)
        replace: x
      subi_itself:
        match: subi[T](x, x)
        replace: integer(0, T)
      add_back:
        match: addi(subi(x, y), y)
        either_order: true
        replace: x
      take_back:
        match: subi(addi(x, y), y)
        either_order: true
        replace: x
      subtract_difference:
        match: subi(x, subi(x, y))
        replace: y
      subtract_minuend:
        match: subi[T](subi(x, y), x)
        replace: subi(integer(0, T), y)
      add_negated:
        match: addi(x, muli(y, c))
        either_order: true
        where: is_integer(c, -1)
        replace: subi(x, y)
      sum_plus_constant:
        match: addi[T](addi(x, a), b)
        where: is_constant(a) and is_constant(b)
        replace: addi(x, integer(splat(a) + splat(b), T))
      difference_plus_constant:
        match: addi[T](subi(x, a), b)
        where: is_constant(a) and is_constant(b)
        replace: addi(x, integer(splat(b) - splat(a), T))
      negation_plus_constant:
        match: addi[T](subi(a, x), b)
        where: is_constant(a) and is_constant(b)
        replace: subi(integer(splat(a) + splat(b), T), x)
      sum_minus_constant:
        match: subi[T](addi(x, a), b)
        where: is_constant(a) and is_constant(b)
        replace: addi(x, integer(splat(a) - splat(b), T))
      difference_minus_constant:
        match: subi[T](subi(x, a), b)
        where: is_constant(a) and is_constant(b)
        replace: subi(x, integer(splat(a) + splat(b), T))
      negation_minus_constant:
        match: subi[T](subi(a, x), b)
        where: is_constant(a) and is_constant(b)
        replace: subi(integer(splat(a) - splat(b), T), x)
      constant_minus_sum:
        match: subi[T](b, addi(x, a))
        where: is_constant(a) and is_constant(b)
        replace: subi(integer(splat(b) - splat(a), T), x)
      constant_minus_difference:
        match: subi[T](b, subi(x, a))
        where: is_constant(a) and is_constant(b)
        replace: subi(integer(splat(a) + splat(b), T), x)
      constant_minus_negation:
        match: subi[T](b, subi(a, x))
        where: is_constant(a) and is_constant(b)
        replace: addi(x, integer(splat(b) - splat(a), T))
      addui_extended_zero:
        match: addui_extended[_, Carry](x, c)
        where: is_integer(c, 0)
        replace: '[x, integer(0, Carry)]'

      # Products.
      muli_zero:
        match: muli(_, c)
        where: is_integer(c, 0)
        replace: c
      muli_one:
        match: muli(x, c)
        where: is_integer(c, 1)
        replace: x
      muli_constants:
        match: muli[T](muli(x, a), b)
        where: is_constant(a) and is_constant(b)
        replace: muli(x, integer(splat(a) * splat(b), T))
      mulsi_extended_zero:
        match: mulsi_extended(_, c)
        where: is_integer(c, 0)
        replace: '[c, c]'
      mului_extended_zero:
        match: mului_extended(_, c)
        where: is_integer(c, 0)
        replace: '[c, c]'
      mului_extended_one:
        match: mului_extended(x[T], c)
        where: is_integer(c, 1)
        replace: '[x, integer(0, T)]'

      # Quotients and remainders. A program may not divide by zero, so these assume it does not.
      divsi_one:
        match: divsi(x, c)
        where: is_integer(c, 1)
        replace: x
      divsi_of_zero:
        match: divsi(c, _)
        where: is_integer(c, 0)
        replace: c
      divsi_itself:
        match: divsi[T](x, x)
        replace: integer(1, T)
      divui_one:
        match: divui(x, c)
        where: is_integer(c, 1)
        replace: x
      divui_of_zero:
        match: divui(c, _)
        where: is_integer(c, 0)
        replace: c
      divui_itself:
        match: divui[T](x, x)
        replace: integer(1, T)
      ceildivsi_one:
        match: ceildivsi(x, c)
        where: is_integer(c, 1)
        replace: x
      ceildivsi_of_zero:
        match: ceildivsi(c, _)
        where: is_integer(c, 0)
        replace: c
      ceildivsi_itself:
        match: ceildivsi[T](x, x)
        replace: integer(1, T)
      ceildivui_one:
        match: ceildivui(x, c)
        where: is_integer(c, 1)
        replace: x
      ceildivui_of_zero:
        match: ceildivui(c, _)
        where: is_integer(c, 0)
        replace: c
      ceildivui_itself:
        match: ceildivui[T](x, x)
        replace: integer(1, T)
      floordivsi_one:
        match: floordivsi(x, c)
        where: is_integer(c, 1)
        replace: x
      floordivsi_of_zero:
        match: floordivsi(c, _)
        where: is_integer(c, 0)
        replace: c
      floordivsi_itself:
        match: floordivsi[T](x, x)
        replace: integer(1, T)
      divsi_product:
        match: divsi(muli(x, y, overflowFlags=flags), y)
        either_order: true
        where: '"nsw" in flags'
        replace: x
      divui_product:
        match: divui(muli(x, y, overflowFlags=flags), y)
        either_order: true
        where: '"nuw" in flags'
        replace: x
      remsi_one:
        match: remsi[T](_, c)
        where: is_integer(c, 1)
        replace: integer(0, T)
      remsi_of_zero:
        match: remsi(c, _)
        where: is_integer(c, 0)
        replace: c
      remsi_itself:
        match: remsi[T](x, x)
        replace: integer(0, T)
      remui_one:
        match: remui[T](_, c)
        where: is_integer(c, 1)
        replace: integer(0, T)
      remui_of_zero:
        match: remui(c, _)
        where: is_integer(c, 0)
        replace: c
      remui_itself:
        match: remui[T](x, x)
        replace: integer(0, T)

      # Bits.
      andi_zero:
        match: andi(_, c)
        where: is_integer(c, 0)
        replace: c
      andi_ones:
        match: andi(x, c)
        where: is_integer(c, -1)
        replace: x
      ori_zero:
        match: ori(x, c)
        where: is_integer(c, 0)
        replace: x
      ori_ones:
        match: ori(_, c)
        where: is_integer(c, -1)
        replace: c
      xori_zero:
        match: xori(x, c)
        where: is_integer(c, 0)
        replace: x
      andi_itself:
        match: andi(x, x)
        replace: x
      ori_itself:
        match: ori(x, x)
        replace: x
      xori_itself:
        match: xori[T](x, x)
        replace: integer(0, T)
      andi_again:
        match: andi((inner := andi(x, _)), x)
        either_order: true
        replace: inner
      ori_again:
        match: ori((inner := ori(x, _)), x)
        either_order: true
        replace: inner
      xori_again:
        match: xori(xori(x, y), y)
        either_order: true
        replace: x
      andi_complement:
        match: andi[T](x, xori(x, c))
        either_order: true
        where: is_integer(c, -1)
        replace: integer(0, T)
      ori_complement:
        match: ori(x, xori(x, c))
        either_order: true
        where: is_integer(c, -1)
        replace: c
      andi_constants:
        match: andi[T](andi(x, a), b)
        where: is_constant(a) and is_constant(b)
        replace: andi(x, integer(splat(a) & splat(b), T))
      ori_constants:
        match: ori[T](ori(x, a), b)
        where: is_constant(a) and is_constant(b)
        replace: ori(x, integer(splat(a) | splat(b), T))
      xori_constants:
        match: xori[T](xori(x, a), b)
        where: is_constant(a) and is_constant(b)
        replace: xori(x, integer((splat(a) | splat(b)) - (splat(a) & splat(b)), T))
      shli_zero:
        match: shli(x, c)
        where: is_integer(c, 0)
        replace: x
      shli_of_zero:
        match: shli(c, _)
        where: is_integer(c, 0)
        replace: c
      shrsi_zero:
        match: shrsi(x, c)
        where: is_integer(c, 0)
        replace: x
      shrsi_of_zero:
        match: shrsi(c, _)
        where: is_integer(c, 0)
        replace: c
      shrui_zero:
        match: shrui(x, c)
        where: is_integer(c, 0)
        replace: x
      shrui_of_zero:
        match: shrui(c, _)
        where: is_integer(c, 0)
        replace: c
      shrsi_itself:
        match: shrsi[T](x, x)
        replace: integer(0, T)
      shrsi_of_ones:
        match: shrsi(c, _)
        where: is_integer(c, -1)
        replace: c
      shrui_itself:
        match: shrui[T](x, x)
        replace: integer(0, T)

      # The larger and the smaller.
      maxsi_itself:
        match: maxsi(x, x)
        replace: x
      minsi_itself:
        match: minsi(x, x)
        replace: x
      maxui_itself:
        match: maxui(x, x)
        replace: x
      minui_itself:
        match: minui(x, x)
        replace: x
      maxsi_least:
        match: maxsi(x, c)
        where: is_least(c)
        replace: x
      maxsi_greatest:
        match: maxsi(_, c)
        where: is_greatest(c)
        replace: c
      minsi_least:
        match: minsi(_, c)
        where: is_least(c)
        replace: c
      minsi_greatest:
        match: minsi(x, c)
        where: is_greatest(c)
        replace: x
      maxui_zero:
        match: maxui(x, c)
        where: is_integer(c, 0)
        replace: x
      maxui_ones:
        match: maxui(_, c)
        where: is_integer(c, -1)
        replace: c
      minui_zero:
        match: minui(_, c)
        where: is_integer(c, 0)
        replace: c
      minui_ones:
        match: minui(x, c)
        where: is_integer(c, -1)
        replace: x

      # Comparisons.
      cmpi_itself:
        match: cmpi[T](x, x, predicate=p)
        replace: integer(1 if p in ["eq", "sle", "sge", "ule", "uge"] else 0, T)
      cmpi_constant_last:
        match: cmpi(c, x, predicate=p)
        where: is_constant(c) and not is_constant(x)
        replace: cmpi(x, c, predicate=mirrored(p))
      cmpi_negated:
        match: xori(cmpi(x, y, predicate=p), c)
        where: is_integer(c, -1)
        replace: cmpi(x, y, predicate=opposite(p))
      cmpi_truth:
        match: cmpi(x[BoolLike], c, predicate=p)
        where: (p == "eq" and is_integer(c, 1)) or (p == "ne" and is_integer(c, 0))
        replace: x
      cmpi_extsi:
        match: cmpi(extsi(x[T]), extsi(y[T]), predicate=p)
        where: p in ["eq", "ne"]
        replace: cmpi(x, y, predicate=p)
      cmpi_extsi_truth:
        match: cmpi(extsi(x[BoolLike]), c, predicate="ne")
        where: is_integer(c, 0)
        replace: x
      cmpi_extui:
        match: cmpi(extui(x[T]), extui(y[T]), predicate=p)
        where: p in ["eq", "ne"]
        replace: cmpi(x, y, predicate=p)
      cmpi_extui_truth:
        match: cmpi(extui(x[BoolLike]), c, predicate="ne")
        where: is_integer(c, 0)
        replace: x
      cmpf_nan:
        match: cmpf[T](x, y, predicate=p)
        where: is_float(x, "nan") or is_float(y, "nan")
        replace: integer(1 if p in ["ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"] else 0, T)

      # Choices.
      select_same:
        match: select(_, x, x)
        replace: x
      select_true:
        match: select(c, x, _)
        where: is_integer(c, 1)
        replace: x
      select_false:
        match: select(c, _, y)
        where: is_integer(c, 0)
        replace: y
      select_negated:
        match: select(xori(test, c), x, y)
        where: is_integer(c, -1)
        replace: select(test, y, x)
      select_again_if_true:
        match: select(test, select(test, x, _), y)
        replace: select(test, x, y)
      select_again_if_false:
        match: select(test, x, select(test, _, y))
        replace: select(test, x, y)
      select_by_equality:
        match: select(cmpi(x, y, predicate=p), x, y)
        where: p in ["eq", "ne"]
        replace: y if p == "eq" else x
      select_by_swapped_equality:
        match: select(cmpi(y, x, predicate=p), x, y)
        where: p in ["eq", "ne"]
        replace: y if p == "eq" else x
      select_minsi:
        match: select(cmpi(x, y, predicate=p), x, y)
        where: p in ["slt", "sle"]
        replace: minsi(x, y)
      select_maxsi:
        match: select(cmpi(x, y, predicate=p), x, y)
        where: p in ["sgt", "sge"]
        replace: maxsi(x, y)
      select_minui:
        match: select(cmpi(x, y, predicate=p), x, y)
        where: p in ["ult", "ule"]
        replace: minui(x, y)
      select_maxui:
        match: select(cmpi(x, y, predicate=p), x, y)
        where: p in ["ugt", "uge"]
        replace: maxui(x, y)
      select_one_or_zero:
        match: select[T & FixedIntegerLike](test[C], a, b)
        where:
          - is_integer(a, 1) and is_integer(b, 0)
          - C == with_element(T, i1)
        replace: resized_unsigned(test, T)
      select_zero_or_one:
        match: select[T & FixedIntegerLike](test[C], a, b)
        where:
          - is_integer(a, 0) and is_integer(b, 1)
          - C == with_element(T, i1)
        replace: resized_unsigned(xori(test, integer(1, C)), T)

      # Casts.
      extsi_twice:
        match: extsi[T](extsi(x))
        replace: extsi[T](x)
      extui_twice:
        match: extui[T](extui(x))
        replace: extui[T](x)
      extsi_of_extui:
        match: extsi[T](extui(x))
        replace: extui[T](x)
      trunci_twice:
        match: trunci[T](trunci(x))
        replace: trunci[T](x)
      trunci_of_extsi:
        match: trunci[T](extsi(x))
        replace: resized_signed(x, T)
      trunci_of_extui:
        match: trunci[T](extui(x))
        replace: resized_unsigned(x, T)
      andi_extsi:
        match: andi[Wide](extsi(x[T]), extsi(y[T]))
        replace: extsi[Wide](andi(x, y))
      andi_extui:
        match: andi[Wide](extui(x[T]), extui(y[T]))
        replace: extui[Wide](andi(x, y))
      ori_extsi:
        match: ori[Wide](extsi(x[T]), extsi(y[T]))
        replace: extsi[Wide](ori(x, y))
      ori_extui:
        match: ori[Wide](extui(x[T]), extui(y[T]))
        replace: extui[Wide](ori(x, y))
      xori_extsi:
        match: xori[Wide](extsi(x[T]), extsi(y[T]))
        replace: extsi[Wide](xori(x, y))
      xori_extui:
        match: xori[Wide](extui(x[T]), extui(y[T]))
        replace: extui[Wide](xori(x, y))
      index_cast_back:
        match: index_cast[T](index_cast[Between](x[T]))
        where: bits_of(Between) >= bits_of(T)
        replace: x
      index_cast_of_extsi:
        match: index_cast[T](extsi(x))
        replace: index_cast[T](x)
      index_castui_back:
        match: index_castui[T](index_castui[Between](x[T]))
        where: bits_of(Between) >= bits_of(T)
        replace: x
      index_castui_of_extui:
        match: index_castui[T](extui(x))
        replace: index_castui[T](x)
      bitcast_same:
        match: bitcast[T](x[T])
        replace: x
      bitcast_twice:
        match: bitcast[T](bitcast(x))
        replace: bitcast[T](x)

      # Floats. Rounding downward, 0 + -0 and 0 - 0 are -0.
      negf_twice:
        match: negf(negf(x))
        replace: x
      addf_zero:
        match: addf(x, c, roundingmode=mode)
        where: is_float(c, "-0.0") and mode != "downward"
        replace: x
      subf_zero:
        match: subf(x, c, roundingmode=mode)
        where: is_float(c, "0.0") and mode != "downward"
        replace: x
      subf_from_zero:
        match: subf(c, x, fastmath=flags, roundingmode=mode)
        where: is_float(c, "-0.0") and mode != "downward"
        replace: negf(x, fastmath=flags)
      addf_negated:
        match: addf(x, negf(y), fastmath=flags, roundingmode=mode)
        either_order: true
        replace: subf(x, y, fastmath=flags, roundingmode=mode)
      mulf_one:
        match: mulf(x, c)
        where: is_float(c, "1.0")
        replace: x
      mulf_negated:
        match: mulf(negf(x), negf(y), fastmath=flags, roundingmode=mode)
        replace: mulf(x, y, fastmath=flags, roundingmode=mode)
      divf_one:
        match: divf(x, c)
        where: is_float(c, "1.0")
        replace: x
      divf_negated:
        match: divf(negf(x), negf(y), fastmath=flags, roundingmode=mode)
        replace: divf(x, y, fastmath=flags, roundingmode=mode)
      maximumf_itself:
        match: maximumf(x, x)
        replace: x
      maximumf_infinity:
        match: maximumf(x, c)
        where: is_float(c, "-inf")
        replace: x
      minimumf_itself:
        match: minimumf(x, x)
        replace: x
      minimumf_infinity:
        match: minimumf(x, c)
        where: is_float(c, "inf")
        replace: x
      maxnumf_itself:
        match: maxnumf(x, x)
        replace: x
      maxnumf_nan:
        match: maxnumf(x, c)
        where: is_float(c, "nan")
        replace: x
      minnumf_itself:
        match: minnumf(x, x)
        replace: x
      minnumf_nan:
        match: minnumf(x, c)
        where: is_float(c, "nan")
        replace: x
      maximumnumf_itself:
        match: maximumnumf(x, x)
        replace: x
      maximumnumf_nan:
        match: maximumnumf(x, c)
        where: is_float(c, "nan")
        replace: x
      minimumnumf_itself:
        match: minimumnumf(x, x)
        replace: x
      minimumnumf_nan:
        match: minimumnumf(x, c)
        where: is_float(c, "nan")
        replace: x
