opgen: 1
dialect: arith
summary: Constants of which only some elements have a defined result.

# MLIR folds these ops if the last element is defined. The others may then be anything, so
# each rule swaps them for defined ones that give MLIR's numbers, and folding does the rest.
rewrites:
  arith-partly-defined:
    canonical: true
    rules:
      shli:
        match: shli[shaped](x, counts)
        where: is_constant(x) and overshoots(counts)
        replace: shli(cleared(x, counts), bounded(counts))
      shrui:
        match: shrui[shaped](x, counts)
        where: is_constant(x) and overshoots(counts)
        replace: shrui(cleared(x, counts), bounded(counts))
      shrsi:
        match: shrsi[shaped](x, counts)
        where: is_constant(x) and overshoots(counts)
        replace: shrsi(x, bounded(counts))
      floordivsi:
        match: floordivsi[T & shaped](x, y)
        let:
          least: -(1 << (bits_of(T) - 1))
          defined: >-
            [b != 0 and (a != least or b != -1) for a, b in zip(constant(x), constant(y))]
          divisors: "[b if is_fine else 1 for b, is_fine in zip(constant(y), defined)]"
        where:
          - is_constant(x) and is_constant(y) and bits_of(T) <= 64
          - any(not each for each in defined) and defined[-1]
        replace: floordivsi(x, arith.constant[T](value=divisors))

fragments:
  overshoots:
    summary: Whether a shift goes past the width for some elements, but not for the last.
    arguments: {counts: value}
    let:
      defined: "[0 <= n and n < bits_of(counts) for n in constant(counts)]"
    where: is_constant(counts)
    result: any(not each for each in defined) and defined[-1]
  bounded:
    arguments: {counts: value}
    let:
      T: type(counts)
      most: bits_of(T) - 1
    result: >-
      arith.constant[T](value=[n if 0 <= n and n <= most else most for n in constant(counts)])
  cleared:
    summary: The constant `x`, with zeros where the shift goes past the width.
    arguments: {x: value, counts: value}
    let:
      T: type(x)
      kept: >-
        [a if 0 <= n and n < bits_of(T) else 0 for a, n in zip(constant(x), constant(counts))]
    result: arith.constant[T](value=kept)
