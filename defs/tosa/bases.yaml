opgen: 1
dialect: tosa
summary: The traits and formats that many ops have.

traits:
  gives_shape:
    summary: Its result is a shape that a compiler can work out.
  takes_shapes:
    summary: Each shape among its operands comes from an op with `gives_shape`.
    verify: verify_shape_operands

kinds:
  Ints: DenseArray[I64]

bases:
  Op:
    traits: [allows_unranked, strict_properties, reads_plain_form]
    format: >-
      operands attr-dict `:` functional-type(operands, results)

  Pure:
    extends: Op
    traits: [pure]

  WithNanMode:
    attributes:
      nan_mode: NanMode = PROPAGATE
    format: >-
      operands (`nan_mode` `` $nan_mode^)? attr-dict `:` functional-type(operands, results)

  WithAxis:
    format: >-
      operands `axis` `(` $axis `)` attr-dict `:` functional-type(operands, results)

  WithAxisAndNanMode:
    extends: WithNanMode
    format: >-
      operands `axis` `(` $axis `)` (`nan_mode` `` $nan_mode^)?
      attr-dict `:` functional-type(operands, results)

  InputZeroPoint:
    operands:
      input_zp: OneElement & tensor[Z, ...]
    where:
      - Z == scalar_type(T)
      - Z in Byte or is_zero(input_zp)

  OutputZeroPoint:
    operands:
      output_zp: OneElement & tensor[Z, ...]
    where:
      - Z in Byte or is_zero(output_zp)
