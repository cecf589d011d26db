opgen: 1
dialect: spirv
summary: Rewrites that make a graph smaller and keep its values.

rewrites:
  tosa-simplify:
    summary: Drops layout ops that change nothing, and merges pairs of ops into one.
    rules:
      identity_reshape:
        match: Tosa.Reshape[T](x[T], _)
        replace: x
        benefit: 3

      reshape_of_reshape:
        match: Tosa.Reshape[T](Tosa.Reshape(x, _), sizes)
        replace: Tosa.Reshape[T](x, sizes)

      identity_transpose:
        match: Tosa.Transpose(x, perms=order)
        where: order == range(len(order))
        replace: x
        benefit: 3

      transpose_of_transpose:
        match: Tosa.Transpose(Tosa.Transpose(x, perms=first), perms=second)
        replace: Tosa.Transpose(x, perms=permute(first, second))

      clamp_of_clamp:
        summary: The new bounds are the inner ones, put through the outer clamp.
        match: >-
          Tosa.Clamp(
            Tosa.Clamp(x, min_val=low, max_val=high, nan_mode=inner),
            min_val=floor, max_val=ceiling, nan_mode=outer)
        let:
          lowest: min(max(low, floor), ceiling)
          highest: min(max(high, floor), ceiling)
        # A NaN that only the outer clamp ignores becomes `floor`; one clamp gives `lowest`.
        where: >-
          inner == "Ignore" or outer == "Propagate" or lowest == floor
          or element(x) in Integer
        replace: >-
          Tosa.Clamp(x, min_val=lowest, max_val=highest,
                     nan_mode=outer if inner == "Propagate" else inner)
