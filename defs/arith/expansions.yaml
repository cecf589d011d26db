opgen: 1
dialect: arith
summary: Rewrites of arith ops into others that a target handles better.

rewrites:
  expand-mulsi-extended:
    summary: For 32-bit RISC-V, which has one multiply for each half of a product.
    rules:
      mulsi_extended_i32:
        summary: The low half is a multiply of its own, so only the high half is wide.
        match: arith.mulsi_extended(a[T & (i32 | vector[i32, ...])], b)
        let:
          Wide: with_element(T, i64)
          half: arith.constant[Wide](value=32)
          full: arith.muli(arith.extsi[Wide](a), arith.extsi[Wide](b))
        replace:
          - arith.muli(a, b)
          - arith.trunci[T](arith.shrui(full, half))
