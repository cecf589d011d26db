opgen: 1
dialect: tosa
summary: Rewrites that drop the ops which change nothing, and merge pairs of ops.

functions:
  repeats:
    summary: Whether each element of `x` is `n`.
    arguments: {x: constant, n: int}
    returns: bool
  is_shifted_one:
    summary: Whether each element of `x` is `1 << shift`.
    arguments: {x: constant, shift: constant}
    returns: bool
  is_lowest:
    summary: Whether no number of its type is below any element of `x`.
    arguments: {x: constant}
    returns: bool
  is_same_number:
    summary: Whether two constants repeat one number.
    arguments: {a: constant, b: constant}
    returns: bool
  spans_type:
    summary: Whether every number of an element type lies between the bounds.
    arguments: {low: int, high: int, type: type}
    returns: bool
  flattened:
    summary: The parts, with each that is a concatenation along `axis` given by its own parts.
    arguments: {parts: "list[value]", axis: int}
    returns: list[value]
  part_at:
    summary: Which part holds this position along `axis`.
    arguments: {parts: "list[value]", axis: int, position: int}
    returns: int
  filled:
    summary: A constant of this type that repeats `n`.
    arguments: {type: type, n: int}
    returns: value
  shape_constant:
    summary: A `!tosa.shape` that holds these numbers.
    arguments: {sizes: "list[int]"}
    returns: value

fragments:
  stored_element:
    summary: The type of the numbers that stand for an element, for other dialects' rules.
    arguments: {T: type}
    result: scalar_type(T)
  wider_pad:
    summary: A window's `pad` with that of a `pad` op, which may touch only height and width.
    arguments: {own: "list[int]", padding: value}
    let:
      P: constant(padding)
    where:
      - min(P) >= 0
      - P[:2] + P[6:] == [0, 0, 0, 0]
    result: "[a + b for a, b in zip(own, P[2:6])]"

rewrites:
  tosa-fold:
    summary: >-
      Drops ops that change nothing, and merges pairs of ops into one. Values are kept, but
      for the sign of a zero, and for a NaN in a `sigmoid` that is multiplied by zero.
    rules:
      identity: {match: "identity[T](x[T])", replace: x}
      same_cast: {match: "cast[T](x[T])", replace: x}
      one_part: {match: "concat[T]([x[T]])", replace: x}
      no_padding: {match: "pad[T](x[T], padding, _)", where: is_zero(padding), replace: x}
      one_tile: {match: "tile[T](x[T], times)", where: "repeats(times, 1)", replace: x}
      whole_slice: {match: "slice[T](x[T], _, _)", where: is_static(T), replace: x}
      short_reverse: {match: "reverse[T](x[T], axis=n)", where: "shape(T)[n] == 1", replace: x}
      short_all: {match: "reduce_all[T](x[T], axis=n)", where: "shape(T)[n] == 1", replace: x}
      short_any: {match: "reduce_any[T](x[T], axis=n)", where: "shape(T)[n] == 1", replace: x}
      short_max: {match: "reduce_max[T](x[T], axis=n)", where: "shape(T)[n] == 1", replace: x}
      short_min: {match: "reduce_min[T](x[T], axis=n)", where: "shape(T)[n] == 1", replace: x}
      short_sum: {match: "reduce_sum[T](x[T], axis=n)", where: "shape(T)[n] == 1", replace: x}
      short_product:
        match: reduce_product[T](x[T], axis=n)
        where: shape(T)[n] == 1
        replace: x
      short_argmax:
        match: argmax[R](x, axis=n)
        where: ["shape(x)[n] == 1", is_static(R)]
        replace: filled(R, 0)
      same_reshape:
        match: reshape[T](x[T], _)
        where: count_dynamic(shape(T)) <= 1
        replace: x
        benefit: 3
      same_order:
        match: transpose[T](x[T], perms=order)
        where: order == range(len(order))
        replace: x
        benefit: 3
      same_size:
        match: resize[T](x[T], scale, offset, border)
        let:
          ratio: constant(scale)
        where: ["ratio[0::2] == ratio[1::2]", is_zero(offset), is_zero(border)]
        replace: x
      one_pixel_pool:
        match: max_pool2d[T](x[T], kernel=[1, 1], stride=[1, 1], pad=[0, 0, 0, 0])
        replace: x
      one_pixel_average:
        match: avg_pool2d[T](x[T], x_zp, out_zp, kernel=[1, 1], stride=[1, 1], pad=[0, 0, 0, 0])
        where: is_same_number(x_zp, out_zp)
        replace: x
      open_clamp:
        summary: Exporters end each quantized layer in a clamp, often to the type's range.
        match: clamp[T](x[T], min_val=low, max_val=high, nan_mode=mode)
        where:
          - spans_type(low, high, scalar_type(element(T)))
          - mode == "PROPAGATE" or element(T) not in AnyFloat
        replace: x
        benefit: 3

      plus_zero: {match: "add[T](x[T], zero)", where: is_zero(zero), replace: x}
      zero_plus: {match: "add[T](zero, x[T])", where: is_zero(zero), replace: x}
      minus_zero: {match: "sub[T](x[T], zero)", where: is_zero(zero), replace: x}
      by_one: {match: "intdiv[T](x[T], one)", where: "repeats(one, 1)", replace: x}
      times_one:
        match: mul[T](x[T], one, shift)
        where: is_shifted_one(one, shift)
        replace: x
      one_times:
        match: mul[T](one, x[T], shift)
        where: is_shifted_one(one, shift)
        replace: x
      times_zero:
        match: mul[T](a, b, _)
        where: [element(T) == i32, is_static(T), "repeats(a, 0) or repeats(b, 0)"]
        replace: filled(T, 0)
      gate_times_zero:
        summary: >-
          A recurrent cell starts from a state of zeros. Other floats may be infinite, as
          masked scores are, so their products stay.
        match: mul[T](sigmoid(_), zero[T], _)
        where: is_zero(zero)
        replace: zero
      zero_times_gate:
        match: mul[T](zero[T], sigmoid(_), _)
        where: is_zero(zero)
        replace: zero
      equal_to_itself:
        match: equal[R](x, x)
        where: [element(x) in Integer, is_static(R)]
        replace: filled(R, 1)
      same_choices: {match: "select[T](_, x[T], x)", replace: x}
      first_choice: {match: "select[T](test, x[T], _)", where: "repeats(test, 1)", replace: x}
      second_choice: {match: "select[T](test, _, x[T])", where: is_zero(test), replace: x}
      select_of_not:
        match: select[T](logical_not(test), a, b)
        replace: select[T](test, b, a)

      abs_of_abs: {match: "abs[T]((inner := abs[T](_)))", replace: inner}
      negate_of_negate:
        summary: Narrow integers saturate, so theirs stay.
        match: negate[T](negate(x[T], _, _), _, _)
        where: element(T) in AnyFloat | i32
        replace: x
      cast_of_wider_integer:
        match: cast[R](cast[M](x, input_unsigned=first), input_unsigned=second)
        where:
          - not first and not second
          - element(x) in i1 | i8 | i16 and element(M) in i8 | i16 | i32
          - width(element(x)) < width(element(M))
          - element(x) != i1 or element(R) not in AnyFloat
        replace: cast[R](x, element_type=element(R))
      cast_of_wider_float:
        match: cast[R](cast[tensor[f32, ...]](x))
        where: >-
          element(x) == element(R)
          or element(x) in f16 | bf16 and element(R) not in f16 | bf16
          or element(x) in f8E4M3FN | f8E5M2 and element(R) in f16 | bf16
        replace: cast[R](x, element_type=element(R))
      clamp_of_clamp:
        summary: The new bounds are the inner ones, put through the outer clamp.
        match: >-
          clamp[T](clamp(x[T], min_val=low, max_val=high, nan_mode=inner),
                   min_val=bottom, max_val=top, nan_mode=outer)
        let:
          lowest: min(max(low, bottom), top)
          highest: min(max(high, bottom), top)
        # A NaN that only the outer clamp ignores becomes `bottom`; one clamp gives `lowest`.
        where: >-
          inner == "IGNORE" or outer == "PROPAGATE" or lowest == bottom
          or element(T) not in AnyFloat
        replace: >-
          clamp[T](x, min_val=lowest, max_val=highest,
                   nan_mode=outer if inner == "PROPAGATE" else inner)

      reshape_of_reshape:
        match: reshape[R](reshape(x, _), sizes)
        replace: reshape[R](x, sizes)
      transpose_of_transpose:
        match: transpose[R](transpose(x, perms=first), perms=second)
        replace: transpose[R](x, perms=permute(first, second))
      transpose_of_ones:
        summary: Moving only sizes of 1 is a reshape, which may merge with its neighbours.
        match: transpose[R](x[tensor[_, *S]], perms=order)
        where:
          - is_static(R)
          - >-
            all(all(order[i] < order[j] or S[order[i]] == 1 or S[order[j]] == 1
                    for i in range(j)) for j in range(len(S)))
        replace: reshape[R](x, shape_constant(shape(R)))
      concat_of_concat:
        match: concat[R](parts, axis=n)
        let:
          all_parts: flattened(parts, n)
        where: len(all_parts) > len(parts)
        replace: concat[R](all_parts, axis=n)
      slice_of_concat:
        match: slice[R](concat(parts, axis=n), start, size)
        let:
          first: constant(start)
          at: part_at(parts, n, first[n])
          offset: first[n] - sum([shape(parts[i])[n] for i in range(at)])
        where:
          - min(constant(size)) >= 1
          - offset + constant(size)[n] <= shape(parts[at])[n]
        replace: slice[R](parts[at], shape_constant(replace(first, n, offset)), size)
      slice_of_pad:
        summary: A slice that keeps all of the input only takes some of the padding away.
        match: slice[R](pad(x[tensor[_, *S]], padding, fill), start, size)
        let:
          P: constant(padding)
          before: "[P[2 * i] - constant(start)[i] for i in range(len(S))]"
          after: "[constant(size)[i] - S[i] - before[i] for i in range(len(S))]"
        where: min(before + after) >= 0
        replace: >-
          pad[R](x, shape_constant([before[i // 2] if i % 2 == 0 else after[i // 2]
                                    for i in range(2 * len(S))]), fill)
      slice_within_pad:
        match: slice[R](pad(x[tensor[_, *S]], padding, _), start, size)
        let:
          first: "[constant(start)[i] - constant(padding)[2 * i] for i in range(len(S))]"
        where:
          - min(first) >= 0
          - all(0 < n <= whole - at for at, n, whole in zip(first, constant(size), S))
        replace: slice[R](x, shape_constant(first), size)

      conv2d_of_pad:
        match: >-
          conv2d[R](pad(x, padding, fill), w, b, x_zp, w_zp, pad=own, stride=step,
                    dilation=gaps, acc_type=Acc, local_bound=bound)
        where: is_same_number(fill, x_zp)
        replace: >-
          conv2d[R](x, w, b, x_zp, w_zp, pad=wider_pad(own, padding), stride=step,
                    dilation=gaps, acc_type=Acc, local_bound=bound)
      depthwise_conv2d_of_pad:
        match: >-
          depthwise_conv2d[R](pad(x, padding, fill), w, b, x_zp, w_zp, pad=own, stride=step,
                              dilation=gaps, acc_type=Acc, local_bound=bound)
        where: is_same_number(fill, x_zp)
        replace: >-
          depthwise_conv2d[R](x, w, b, x_zp, w_zp, pad=wider_pad(own, padding), stride=step,
                              dilation=gaps, acc_type=Acc, local_bound=bound)
      max_pool2d_of_pad:
        match: >-
          max_pool2d[R](pad(x, padding, fill), kernel=window, stride=step, pad=own,
                        nan_mode=mode)
        let:
          both: wider_pad(own, padding)
        where:
          - is_lowest(fill)
          - mode == "PROPAGATE" or element(R) not in AnyFloat
          - max(both[:2]) < window[0] and max(both[2:]) < window[1]
        replace: max_pool2d[R](x, kernel=window, stride=step, pad=both, nan_mode=mode)

      static_dim:
        match: dim(x, axis=n)
        where: is_known(shape(x)[n])
        replace: shape_constant([shape(x)[n]])
      assertion_that_holds:
        match: assert_equal_shape(a, b, allow_broadcast=stretches)
        where: >-
          all(m == n or stretches and (m == 1 or n == 1)
              for m, n in zip(constant(a), constant(b)))
        replace: []
