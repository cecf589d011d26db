opgen: 1
dialect: tosa
summary: The ops that work element by element.

bases:
  Unary:
    extends: Pure
    operands:
      input1: Tensor & tensor[T, *S]
    results:
      output: Tensor & tensor[T, *S]

  Activation:
    extends: Pure
    operands:
      input: Tensor & tensor[T, *S]
    results:
      output: Tensor & tensor[T, *S]

  Binary:
    extends: [Pure, BroadcastShape]
    operands:
      input1: Tensor & tensor[T, *S1]
      input2: Tensor & tensor[T, *S2]
    let:
      # A static size above 1 settles a dynamic one.
      R: S if is_known(S) else shape(broadcast_type([type(input1), type(input2)]))
    results:
      output: Tensor & tensor[T, *R]

  Logical:
    extends: Binary
    overloads: [{T: i1}]

  Comparison:
    extends: Binary
    results:
      output: Tensor & tensor[i1, *R]

ops:
  erf:
    extends: [Activation, Erf]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.erf %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  sigmoid:
    extends: [Activation, Sigmoid]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.sigmoid %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  tanh:
    extends: [Activation, Tanh]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.tanh %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  clamp:
    extends: [Activation, WithNanMode, Clamp]
    attributes:
      min_val: Number[scalar_type(T)]
      max_val: Number[scalar_type(T)]
    where:
      # A NaN fails this too.
      - min_val <= max_val
    format: >-
      operands `min_val` `(` $min_val `)` `max_val` `(` $max_val `)`
      (`nan_mode` `` $nan_mode^)? attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: tensor<4xi8>) {
        %0 = tosa.clamp %a min_val(0 : i8) max_val(6 : i8) : (tensor<4xi8>) -> tensor<4xi8>
        return
      }

  abs:
    extends: [Unary, Abs]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  bitwise_not:
    extends: [Unary, BitwiseNot]
    example: |
      func.func @f(%a: tensor<4xi8>) {
        %0 = tosa.bitwise_not %a : (tensor<4xi8>) -> tensor<4xi8>
        return
      }

  ceil:
    extends: [Unary, Ceil]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.ceil %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  clz:
    extends: [Unary, Clz]
    example: |
      func.func @f(%a: tensor<4xi32>) {
        %0 = tosa.clz %a : (tensor<4xi32>) -> tensor<4xi32>
        return
      }

  cos:
    extends: [Unary, Cos]
    overloads: [{T: AnyFloat}]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.cos %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  exp:
    extends: [Unary, Exp]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.exp %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  floor:
    extends: [Unary, Floor]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.floor %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  log:
    extends: [Unary, Log]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.log %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  logical_not:
    extends: [Unary, LogicalNot]
    overloads: [{T: i1}]
    example: |
      func.func @f(%a: tensor<4xi1>) {
        %0 = tosa.logical_not %a : (tensor<4xi1>) -> tensor<4xi1>
        return
      }

  reciprocal:
    extends: [Unary, Reciprocal]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.reciprocal %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  rsqrt:
    extends: [Unary, Rsqrt]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.rsqrt %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  sin:
    extends: [Unary, Sin]
    overloads: [{T: AnyFloat}]
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.sin %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  negate:
    extends: [Unary, Negate]
    operands:
      input1_zp: OneElement & tensor[Z, ...]
      output_zp: OneElement & tensor[Z, ...]
    where:
      - Z == scalar_type(T)
      - Z in Byte or is_zero(input1_zp)
      - Z in Byte or is_zero(output_zp)
    literals:
      input1_zp: tensor[element(input1), 1]
      output_zp: tensor[element(input1), 1]
    example: |
      func.func @f(%a: tensor<4xi8>) {
        %0 = tosa.const values(dense<-3> : tensor<1xi8>) : () -> tensor<1xi8>
        %1 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
        %2 = tosa.negate %a, %0, %1 : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
        return
      }

  add:
    extends: [Binary, Add]
    example: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
        %0 = tosa.add %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
        return
      }

  arithmetic_right_shift:
    extends: [Binary, ArithmeticRightShift]
    format: >-
      operands `round` `(` $round `)` attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: tensor<2x3xi32>, %b: tensor<1x3xi32>) {
        %0 = tosa.arithmetic_right_shift %a, %b round(true)
          : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
        return
      }

  bitwise_and:
    extends: [Binary, BitwiseAnd]
    example: |
      func.func @f(%a: tensor<2x3xi32>, %b: tensor<1x3xi32>) {
        %0 = tosa.bitwise_and %a, %b : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
        return
      }

  bitwise_or:
    extends: [Binary, BitwiseOr]
    example: |
      func.func @f(%a: tensor<2x3xi32>, %b: tensor<1x3xi32>) {
        %0 = tosa.bitwise_or %a, %b : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
        return
      }

  bitwise_xor:
    extends: [Binary, BitwiseXor]
    example: |
      func.func @f(%a: tensor<2x3xi32>, %b: tensor<1x3xi32>) {
        %0 = tosa.bitwise_xor %a, %b : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
        return
      }

  intdiv:
    extends: [Binary, IntDiv]
    class: IntDiv
    overloads: [{T: [i32, i64]}]
    example: |
      func.func @f(%a: tensor<2x3xi32>, %b: tensor<1x3xi32>) {
        %0 = tosa.intdiv %a, %b : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
        return
      }

  logical_and:
    extends: [Logical, LogicalAnd]
    example: |
      func.func @f(%a: tensor<2x3xi1>, %b: tensor<1x3xi1>) {
        %0 = tosa.logical_and %a, %b : (tensor<2x3xi1>, tensor<1x3xi1>) -> tensor<2x3xi1>
        return
      }

  logical_left_shift:
    extends: [Binary, LogicalLeftShift]
    example: |
      func.func @f(%a: tensor<2x3xi32>, %b: tensor<1x3xi32>) {
        %0 = tosa.logical_left_shift %a, %b : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
        return
      }

  logical_right_shift:
    extends: [Binary, LogicalRightShift]
    example: |
      func.func @f(%a: tensor<2x3xi32>, %b: tensor<1x3xi32>) {
        %0 = tosa.logical_right_shift %a, %b : (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
        return
      }

  logical_or:
    extends: [Logical, LogicalOr]
    example: |
      func.func @f(%a: tensor<2x3xi1>, %b: tensor<1x3xi1>) {
        %0 = tosa.logical_or %a, %b : (tensor<2x3xi1>, tensor<1x3xi1>) -> tensor<2x3xi1>
        return
      }

  logical_xor:
    extends: [Logical, LogicalXor]
    example: |
      func.func @f(%a: tensor<2x3xi1>, %b: tensor<1x3xi1>) {
        %0 = tosa.logical_xor %a, %b : (tensor<2x3xi1>, tensor<1x3xi1>) -> tensor<2x3xi1>
        return
      }

  maximum:
    extends: [Binary, WithNanMode, Maximum]
    traits: [commutative]
    example: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
        %0 = tosa.maximum %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
        return
      }

  minimum:
    extends: [Binary, WithNanMode, Minimum]
    traits: [commutative]
    example: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
        %0 = tosa.minimum %a, %b nan_mode<IGNORE> : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
        return
      }

  pow:
    extends: [Binary, Pow]
    example: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
        %0 = tosa.pow %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
        return
      }

  sub:
    extends: [Binary, Sub]
    example: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
        %0 = tosa.sub %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
        return
      }

  equal:
    extends: [Comparison, Equal]
    example: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
        %0 = tosa.equal %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
        return
      }

  greater:
    extends: [Comparison, Greater]
    example: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
        %0 = tosa.greater %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
        return
      }

  greater_equal:
    extends: [Comparison, GreaterEqual]
    example: |
      func.func @f(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
        %0 = tosa.greater_equal %a, %b : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
        return
      }

  mul:
    extends: [Binary, Mul]
    operands:
      shift: OneElement & tensor[i8, ...]
    results:
      output: Tensor & tensor[Out, *R]
    infer:
      output: tensor[i32 if T in i8 | i16 else T, *R]
    where:
      - check: Out == T or T in Integer and Out in Integer and width(Out) >= width(T)
        message: the output must have the inputs' element type, or integers at least as wide
    literals:
      shift: tensor[i8, 1]
    example: |
      func.func @f(%a: tensor<2x3xi8>, %b: tensor<1x3xi8>) {
        %0 = tosa.const values(dense<0> : tensor<1xi8>) : () -> tensor<1xi8>
        %1 = tosa.mul %a, %b, %0 : (tensor<2x3xi8>, tensor<1x3xi8>, tensor<1xi8>) -> tensor<2x3xi32>
        return
      }

  select:
    extends: [Pure, Select]
    operands:
      input1: Tensor & tensor[i1, *S1]
      input2: Tensor & tensor[T, *S2]
      input3: Tensor & tensor[T, *S3]
    let:
      R: S if is_known(S) else shape(broadcast_type([type(input1), type(input2), type(input3)]))
    results:
      output: Tensor & tensor[T, *R]
    computes: input2 if input1 else input3
    example: |
      func.func @f(%a: tensor<2x1xi1>, %b: tensor<2x3xf32>, %c: tensor<1x3xf32>) {
        %0 = tosa.select %a, %b, %c : (tensor<2x1xi1>, tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
        return
      }

  table:
    extends: [Pure, Table]
    operands:
      input1: Tensor & tensor[T, *S]
      table: Tensor & tensor[Entry, _]
    results:
      output: Tensor & tensor[_, *S]
    infer:
      output: tensor[i32 if T == i16 else Entry, *S]
    literals:
      table: tensor[element(input1), *sizes]
    example: |
      func.func @f(%a: tensor<4xi8>, %b: tensor<256xi8>) {
        %0 = tosa.table %a, %b : (tensor<4xi8>, tensor<256xi8>) -> tensor<4xi8>
        return
      }

  cast:
    extends: [Pure, Cast]
    attributes:
      input_unsigned: Optional[Bool]
    operands:
      input: Tensor & tensor[T, *S]
    builder: {element_type: Out}
    results:
      output: Tensor & tensor[Out, *S]
    where:
      - check: not input_unsigned or scalar_type(T) in Integer and T != i1
        message: only integers can be read as unsigned
      - check: (T not in BlockScaled or Out in AnyFloat) and (Out not in BlockScaled or T in AnyFloat)
        message: a block-scaled type is cast only to or from a float
    format: >-
      operands ` ` (`input_unsigned` `(` $input_unsigned^ `)`)?
      attr-dict `:` functional-type(operands, results)
    computes:
      let:
        source: unsigned(input) if input_unsigned else input
        least: 0 if scalar_type(Out) in UnsignedInteger else -(1 << (width(Out) - 1))
    example: |
      func.func @f(%a: tensor<4xi8>) {
        %0 = tosa.cast %a input_unsigned(true) : (tensor<4xi8>) -> tensor<4xf32>
        return
      }

  rescale:
    extends: [Pure, Rescale]
    attributes:
      scale32: Bool
      rounding_mode: RoundingMode
      per_channel: Bool
      input_unsigned: Bool
      output_unsigned: Bool
    operands:
      input: Tensor & tensor[Integer | Quantized, *S]
      multiplier: Tensor & tensor[i32 if scale32 else i16, channels]
      shift: Tensor & tensor[i8, channels]
      input_zp: OneElement & tensor[Integer | AnyFloat, ...]
      output_zp: OneElement & tensor[Integer | AnyFloat, ...]
    builder: {element_type: Out}
    results:
      output: Tensor & tensor[Out & (Integer | Quantized), *S]
    format: >-
      operands `scale32` `(` $scale32 `)` `rounding_mode` `` $rounding_mode
      `per_channel` `(` $per_channel `)` `input_unsigned` `(` $input_unsigned `)`
      `output_unsigned` `(` $output_unsigned `)` attr-dict `:` functional-type(operands, results)
    let:
      rounds_twice: rounding_mode == "DOUBLE_ROUND"
      is_inexact: rounding_mode == "INEXACT_ROUND"
    literals:
      multiplier: tensor[i32 if scale32 else i16, *sizes]
      shift: tensor[i8, *sizes]
      input_zp: {type: "tensor[scalar_type(element(input)), 1]", unsigned: input_unsigned}
      output_zp: {type: "tensor[scalar_type(element_type), 1]", unsigned: output_unsigned}
    defaults:
      rounding_mode: SINGLE_ROUND
    example: |
      func.func @f(%a: tensor<4xi32>, %b: tensor<1xi32>, %c: tensor<1xi8>) {
        %0 = tosa.const values(dense<0> : tensor<1xi32>) : () -> tensor<1xi32>
        %1 = tosa.const values(dense<-128> : tensor<1xi8>) : () -> tensor<1xi8>
        %2 = tosa.rescale %a, %b, %c, %0, %1 scale32(true) rounding_mode<SINGLE_ROUND> per_channel(false) input_unsigned(false) output_unsigned(false)
          : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
        return
      }

  apply_scale:
    extends: Pure
    summary: Multiplies integers by `multiplier / 2 ** shift`, with rounding.
    description: It is the step of `rescale` that lowerings apply to scalars and vectors.
    attributes: {rounding_mode: RoundingMode}
    operands:
      value: IntegerLike
      multiplier: IntegerLike
      shift: IntegerLike
    where:
      - element(shift) == i8
    results: {output: IntegerLike}
    infer:
      output: with_element(value, i32)
    verify: verify_apply_scale
    computes:
      let:
        half: 1 << (shift - 1)
        nudge: (shift > 31) << 30 if rounding_mode == "DOUBLE_ROUND" else 0
      where:
        - multiplier >= 0 and 2 <= shift <= 62
        - -half <= value < half
      result: (value * multiplier + half + (nudge if value >= 0 else -nudge)) >> shift
    format: >-
      operands `rounding_mode` `` $rounding_mode attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: i32, %b: i32, %c: i8) {
        %0 = tosa.apply_scale %a, %b, %c rounding_mode<DOUBLE_ROUND> : (i32, i32, i8) -> i32
        return
      }
