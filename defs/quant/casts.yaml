opgen: 1
dialect: quant
summary: Casts to and from quantized types.

sets:
  FloatLike: [AnyFloat, "tensor[AnyFloat, ...]"]
  QuantizedLike: [Quantized, "tensor[Quantized, ...]"]
  StoredLike: [QuantizedLike, SignlessInteger, "tensor[SignlessInteger, ...]"]

functions:
  storage_of:
    summary: A quantized scalar or tensor with its storage type in place of its elements.
    arguments: {type: type}
    returns: type

bases:
  Cast:
    traits: [pure]
    where:
      - check: (input in tensor) == (result in tensor)
        message: the input and the result must both be tensors, or neither
    verify: verify_cast
    format: >-
      $input attr-dict `:` type($input) `to` type($result)

ops:
  qcast:
    extends: Cast
    class: QuantizeCast
    summary: Rounds floats to a quantized type.
    operands: {input: FloatLike}
    results: {result: QuantizedLike}
    where:
      - element(input) == expressed_as(element(result))
    example: |
      func.func @f(%x: tensor<4xf32>) {
        %0 = quant.qcast %x : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32, 0.5:-3>>
        return
      }

  dcast:
    extends: Cast
    class: DequantizeCast
    summary: The floats that quantized numbers stand for.
    operands: {input: QuantizedLike}
    results: {result: FloatLike}
    infer:
      result: with_element(input, expressed_as(element(input)))
    where:
      - element(result) == expressed_as(element(input))
    example: |
      !q = !quant.uniform<i8<-127:127>:f32:1, {0.5, 0.25:1}>
      func.func @f(%x: tensor<3x2x!q>) {
        %0 = quant.dcast %x : tensor<3x2x!q> to tensor<3x2xf32>
        return
      }

  scast:
    extends: Cast
    class: StorageCast
    summary: Reads quantized numbers as the integers that store them, or the reverse.
    operands: {input: StoredLike}
    results: {result: StoredLike}
    infer:
      result: storage_of(type(input))
    where:
      - check: >-
          element(result) == stored_as(element(input))
          or element(input) == stored_as(element(result))
        message: one side must be quantized, and the other its storage type
    computes: input
    example: |
      func.func @f(%x: !quant.uniform<u8:f32, 0.5:128>) {
        %0 = quant.scast %x : !quant.uniform<u8:f32, 0.5:128> to i8
        return
      }
