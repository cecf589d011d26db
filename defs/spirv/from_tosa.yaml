opgen: 1
dialect: spirv
summary: The conversion from the `tosa` dialect to graphs of `spirv.Tosa` ops.

functions:
  stored_elements:
    summary: The same numbers as a constant of another type. Equal widths share their bytes.
    arguments: {values: attribute, type: type}
    returns: attribute
  open_tensor:
    summary: A tensor whose sizes are all dynamic.
    arguments: {element: type, rank: int}
    returns: type

fragments:
  nan_rule:
    arguments: {mode: [PROPAGATE, IGNORE]}
    result: '"Ignore" if mode == "IGNORE" else "Propagate"'
  accumulator:
    arguments: {Acc: type}
    where: Acc in i32 | i48 | f16 | f32
    result: >-
      "INT32" if Acc == i32 else "INT48" if Acc == i48 else "FP16" if Acc == f16 else "FP32"
  graph_element:
    summary: SPIR-V has no quantized, unsigned, 4-bit or 48-bit elements.
    arguments: {T: type}
    let:
      Z: tosa.stored_element(T)
    result: >-
      Z if Z in AnyFloat | i1 else i8 if width(Z) <= 8 else i16 if width(Z) == 16
      else i32 if width(Z) == 32 else i64
  size_list:
    arguments: {sizes: "list[int]"}
    result: Constant[Tensor[i32, len(sizes)]](value=sizes)
  halves:
    summary: The real and the imaginary part.
    arguments: {pair: value}
    result: "[CompositeExtract(pair, indices=[i]) for i in range(2)]"

passes:
  tosa-to-spirv:
    summary: >-
      Turns each public function of `tosa` ops into a graph, after inlining and folding, and
      keeps the names of its inputs, outputs and layers.
    hook: lower_tosa

conversions:
  tosa-to-spirv:
    summary: The ops of TOSA 1.0.1, one for one. The pass of this name prepares for it.
    illegal: [tosa, quant, func]
    types:
      - match: tensor[T, *S] & Static
        replace: Tensor[graph_element(T), *(S if len(S) > 0 else [1])]
      - match: tensor[T, *S]
        replace: open_tensor(graph_element(T), len(S))
      - match: tosa.Shape[count]
        replace: Tensor[i32, max(count, 1)]
    rules:
      function:
        match: >-
          func.func(sym_name=name, function_type=F, arg_attrs=inputs, res_attrs=outputs,
                    body=body)
        replace: >-
          Graph(sym_name=name, function_type=converted(F), arg_attrs=inputs,
                res_attrs=outputs, body=body)
      return:
        match: func.return_(values)
        replace: GraphOutputs(values)

      # Constants, and ops that vanish with their types.
      const:
        match: tosa.const[R](values=numbers)
        replace: Constant[converted(R)](value=stored_elements(numbers, converted(R)))
      no_sizes:
        match: tosa.const_shape[tosa.Shape[0]]()
        replace: size_list([1])
        benefit: 2
      const_shape:
        match: tosa.const_shape[R](values=sizes)
        replace: Constant[converted(R)](value=elements(sizes))
      identity:
        match: tosa.identity[R](x)
        where: type(x) == converted(R)
        replace: x
      storage_cast:
        match: quant.scast(x)
        replace: x

      # Windows and products.
      avg_pool2d:
        match: tosa.avg_pool2d[R](x, x_zp, out_zp, kernel=k, stride=s, pad=p, acc_type=Acc)
        replace: >-
          Tosa.AvgPool2D[converted(R)](x, x_zp, out_zp, kernel=k, stride=s, pad=p,
            acc_type=accumulator(Acc))
      max_pool2d:
        match: tosa.max_pool2d[R](x, kernel=k, stride=s, pad=p, nan_mode=nan)
        replace: >-
          Tosa.MaxPool2D[converted(R)](x, kernel=k, stride=s, pad=p, nan_mode=nan_rule(nan))
      conv2d:
        match: >-
          tosa.conv2d[R](x, w, b, x_zp, w_zp, pad=p, stride=s, dilation=d, acc_type=Acc,
            local_bound=bound)
        replace: >-
          Tosa.Conv2D[converted(R)](x, w, b, x_zp, w_zp, pad=p, stride=s, dilation=d,
            acc_type=accumulator(Acc), local_bound=bound)
      conv3d:
        match: >-
          tosa.conv3d[R](x, w, b, x_zp, w_zp, pad=p, stride=s, dilation=d, acc_type=Acc,
            local_bound=bound)
        replace: >-
          Tosa.Conv3D[converted(R)](x, w, b, x_zp, w_zp, pad=p, stride=s, dilation=d,
            acc_type=accumulator(Acc), local_bound=bound)
      depthwise_conv2d:
        match: >-
          tosa.depthwise_conv2d[R](x, w, b, x_zp, w_zp, pad=p, stride=s, dilation=d,
            acc_type=Acc, local_bound=bound)
        replace: >-
          Tosa.DepthwiseConv2D[converted(R)](x, w, b, x_zp, w_zp, pad=p, stride=s,
            dilation=d, acc_type=accumulator(Acc), local_bound=bound)
      transpose_conv2d:
        match: >-
          tosa.transpose_conv2d[R](x, w, b, x_zp, w_zp, out_pad=p, stride=s, acc_type=Acc,
            local_bound=bound)
        replace: >-
          Tosa.TransposeConv2D[converted(R)](x, w, b, x_zp, w_zp, out_pad=p, stride=s,
            acc_type=accumulator(Acc), local_bound=bound)
      matmul:
        match: tosa.matmul[R](a, b, a_zp, b_zp)
        replace: Tosa.MatMul[converted(R)](a, b, a_zp, b_zp)
      fft2d:
        match: tosa.fft2d(re, im, inverse=back, local_bound=bound)
        replace: halves(Tosa.FFT2D(re, im, inverse=back, local_bound=bound))
      rfft2d:
        match: tosa.rfft2d(re, local_bound=bound)
        replace: halves(Tosa.RFFT2D(re, local_bound=bound))

      # Element by element.
      clamp:
        match: tosa.clamp[R](x, min_val=low, max_val=high, nan_mode=nan)
        replace: Tosa.Clamp[converted(R)](x, min_val=low, max_val=high, nan_mode=nan_rule(nan))
      erf:
        match: tosa.erf[R](x)
        replace: Tosa.Erf[converted(R)](x)
      sigmoid:
        match: tosa.sigmoid[R](x)
        replace: Tosa.Sigmoid[converted(R)](x)
      tanh:
        match: tosa.tanh[R](x)
        replace: Tosa.Tanh[converted(R)](x)
      abs:
        match: tosa.abs[R](x)
        replace: Tosa.Abs[converted(R)](x)
      bitwise_not:
        match: tosa.bitwise_not[R](x)
        replace: Tosa.BitwiseNot[converted(R)](x)
      ceil:
        match: tosa.ceil[R](x)
        replace: Tosa.Ceil[converted(R)](x)
      clz:
        match: tosa.clz[R](x)
        replace: Tosa.Clz[converted(R)](x)
      cos:
        match: tosa.cos[R](x)
        replace: Tosa.Cos[converted(R)](x)
      exp:
        match: tosa.exp[R](x)
        replace: Tosa.Exp[converted(R)](x)
      floor:
        match: tosa.floor[R](x)
        replace: Tosa.Floor[converted(R)](x)
      log:
        match: tosa.log[R](x)
        replace: Tosa.Log[converted(R)](x)
      logical_not:
        match: tosa.logical_not[R](x)
        replace: Tosa.LogicalNot[converted(R)](x)
      reciprocal:
        match: tosa.reciprocal[R](x)
        replace: Tosa.Reciprocal[converted(R)](x)
      rsqrt:
        match: tosa.rsqrt[R](x)
        replace: Tosa.Rsqrt[converted(R)](x)
      sin:
        match: tosa.sin[R](x)
        replace: Tosa.Sin[converted(R)](x)
      negate:
        match: tosa.negate[R](x, x_zp, out_zp)
        replace: Tosa.Negate[converted(R)](x, x_zp, out_zp)
      add:
        match: tosa.add[R](a, b)
        replace: Tosa.Add[converted(R)](a, b)
      sub:
        match: tosa.sub[R](a, b)
        replace: Tosa.Sub[converted(R)](a, b)
      intdiv:
        match: tosa.intdiv[R](a, b)
        replace: Tosa.IntDiv[converted(R)](a, b)
      pow:
        match: tosa.pow[R](a, b)
        replace: Tosa.Pow[converted(R)](a, b)
      bitwise_and:
        match: tosa.bitwise_and[R](a, b)
        replace: Tosa.BitwiseAnd[converted(R)](a, b)
      bitwise_or:
        match: tosa.bitwise_or[R](a, b)
        replace: Tosa.BitwiseOr[converted(R)](a, b)
      bitwise_xor:
        match: tosa.bitwise_xor[R](a, b)
        replace: Tosa.BitwiseXor[converted(R)](a, b)
      logical_and:
        match: tosa.logical_and[R](a, b)
        replace: Tosa.LogicalAnd[converted(R)](a, b)
      logical_or:
        match: tosa.logical_or[R](a, b)
        replace: Tosa.LogicalOr[converted(R)](a, b)
      logical_xor:
        match: tosa.logical_xor[R](a, b)
        replace: Tosa.LogicalXor[converted(R)](a, b)
      logical_left_shift:
        match: tosa.logical_left_shift[R](a, b)
        replace: Tosa.LogicalLeftShift[converted(R)](a, b)
      logical_right_shift:
        match: tosa.logical_right_shift[R](a, b)
        replace: Tosa.LogicalRightShift[converted(R)](a, b)
      equal:
        match: tosa.equal[R](a, b)
        replace: Tosa.Equal[converted(R)](a, b)
      greater:
        match: tosa.greater[R](a, b)
        replace: Tosa.Greater[converted(R)](a, b)
      greater_equal:
        match: tosa.greater_equal[R](a, b)
        replace: Tosa.GreaterEqual[converted(R)](a, b)
      arithmetic_right_shift:
        match: tosa.arithmetic_right_shift[R](a, b, round=rounds)
        replace: Tosa.ArithmeticRightShift[converted(R)](a, b, round=rounds)
      maximum:
        match: tosa.maximum[R](a, b, nan_mode=nan)
        replace: Tosa.Maximum[converted(R)](a, b, nan_mode=nan_rule(nan))
      minimum:
        match: tosa.minimum[R](a, b, nan_mode=nan)
        replace: Tosa.Minimum[converted(R)](a, b, nan_mode=nan_rule(nan))
      mul:
        match: tosa.mul[R](a, b, shift)
        replace: Tosa.Mul[converted(R)](a, b, shift)
      table:
        match: tosa.table[R](x, entries)
        replace: Tosa.Table[converted(R)](x, entries)
      select:
        match: tosa.select[R](test, a, b)
        replace: Tosa.Select[converted(R)](test, a, b)

      # Reductions.
      argmax:
        match: tosa.argmax[R](x, axis=n, nan_mode=nan)
        replace: Tosa.ArgMax[converted(R)](x, axis=n, nan_mode=nan_rule(nan))
      reduce_max:
        match: tosa.reduce_max[R](x, axis=n, nan_mode=nan)
        replace: Tosa.ReduceMax[converted(R)](x, axis=n, nan_mode=nan_rule(nan))
      reduce_min:
        match: tosa.reduce_min[R](x, axis=n, nan_mode=nan)
        replace: Tosa.ReduceMin[converted(R)](x, axis=n, nan_mode=nan_rule(nan))
      reduce_all:
        match: tosa.reduce_all[R](x, axis=n)
        replace: Tosa.ReduceAll[converted(R)](x, axis=n)
      reduce_any:
        match: tosa.reduce_any[R](x, axis=n)
        replace: Tosa.ReduceAny[converted(R)](x, axis=n)
      reduce_product:
        match: tosa.reduce_product[R](x, axis=n)
        replace: Tosa.ReduceProduct[converted(R)](x, axis=n)
      reduce_sum:
        match: tosa.reduce_sum[R](x, axis=n)
        replace: Tosa.ReduceSum[converted(R)](x, axis=n)

      # Layout.
      concat:
        match: tosa.concat[R](parts, axis=n)
        replace: Tosa.Concat[converted(R)](parts, axis=n)
      pad:
        match: tosa.pad[R](x, padding, fill)
        replace: Tosa.Pad[converted(R)](x, padding, fill)
      reverse:
        match: tosa.reverse[R](x, axis=n)
        replace: Tosa.Reverse[converted(R)](x, axis=n)
      tile:
        match: tosa.tile[R](x, times)
        replace: Tosa.Tile[converted(R)](x, times)
      transpose:
        match: tosa.transpose[R](x, perms=order)
        replace: Tosa.Transpose[converted(R)](x, perms=order)
      gather:
        match: tosa.gather[R](values, indices)
        replace: Tosa.Gather[converted(R)](values, indices)
      scatter:
        match: tosa.scatter[R](values, indices, x)
        replace: Tosa.Scatter[converted(R)](values, indices, x)
      same_reshape:
        summary: Rank 0 and the shape [1] are one type now.
        match: tosa.reshape[R](x, _)
        where: [is_static(R), type(x) == converted(R)]
        replace: x
        benefit: 2
      reshape:
        summary: The result's type has the size that a -1 stands for.
        match: tosa.reshape[R](x, _)
        replace: Tosa.Reshape[converted(R)](x, size_list(shape(converted(R))))
      slice:
        match: tosa.slice[R](x, start, size)
        replace: Tosa.Slice[converted(R)](x, start, size)
      slice_to_the_end:
        match: tosa.slice[R](x, start, size)
        where: min(constant(size)) == -1
        replace: Tosa.Slice[converted(R)](x, start, size_list(shape(R)))
        benefit: 2
      resize:
        match: tosa.resize[R](x, scale, offset, border, mode=how)
        replace: >-
          Tosa.Resize[converted(R)](
            x, scale, offset, border,
            mode="Bilinear" if how == "BILINEAR" else "NearestNeighbor")

      # Changes of type.
      same_cast:
        match: tosa.cast[R](x)
        where: type(x) == converted(R)
        replace: x
        benefit: 3
      unsigned_cast:
        summary: Cast reads a sign, so the bits that it spreads are masked off.
        match: tosa.cast[R](x[tensor[T, ...]], input_unsigned=flag)
        where:
          - flag or tosa.stored_element(T) in UnsignedInteger
          - element(x) in i8 | i16
          - element(R) in AnyFloat or width(Out) > width(element(x))
        let:
          Out: element(converted(R))
          ones: "[1 for _ in range(rank(x))]"
          mask: Constant[Tensor[i32, *ones]](value=(1 << width(element(x))) - 1)
          wide: Tosa.BitwiseAnd(Tosa.Cast(x, element_type=i32), mask)
        replace: wide if Out == i32 else Tosa.Cast(wide, element_type=Out)
        benefit: 2
      cast:
        match: tosa.cast[R](x)
        replace: Tosa.Cast[converted(R)](x, element_type=element(converted(R)))
      rescale:
        match: >-
          tosa.rescale[R](
            x[tensor[T, ...]], multiplier, shift, x_zp, out_zp, scale32=wide,
            rounding_mode=how, per_channel=each, input_unsigned=reads, output_unsigned=writes)
        replace: >-
          Tosa.Rescale[converted(R)](
            x, multiplier, shift, x_zp, out_zp, scale32=wide, per_channel=each,
            element_type=element(converted(R)),
            rounding_mode=("SingleRound" if how == "SINGLE_ROUND"
                           else "DoubleRound" if how == "DOUBLE_ROUND" else "InexactRound"),
            input_unsigned=reads or tosa.stored_element(T) in UnsignedInteger,
            output_unsigned=writes or tosa.stored_element(element(R)) in UnsignedInteger)
