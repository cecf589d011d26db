opgen: 1
dialect: tosa
summary: TOSA's enums and attributes.

enums:
  NanMode:
    summary: Whether a NaN among the operands makes the result NaN, or is passed over.
    mnemonic: nan_mode
    cases: {PROPAGATE: 1, IGNORE: 2}
  ResizeMode:
    summary: How a pixel is made from its neighbours.
    mnemonic: resize_mode
    cases: {NEAREST_NEIGHBOR: 1, BILINEAR: 2}
  RoundingMode:
    summary: How the bits that a rescale shifts out are rounded.
    mnemonic: rounding_mode
    cases: {SINGLE_ROUND: 1, INEXACT_ROUND: 2, DOUBLE_ROUND: 3}
  BlockSize:
    summary: How many elements share a scale that is held in a tensor of its own.
    mnemonic: block_size
    cases: {BLOCK_SIZE_1: 1, BLOCK_SIZE_32: 32}
  BlockShape:
    summary: How many elements of a block-scaled type share a scale.
    mnemonic: block_shape
    cases: {BLOCK_SHAPE_32: 32}
  Profile:
    summary: A set of ops and types that a target has in full.
    mnemonic: prof
    cases: [none, pro_int, pro_fp]
  Extension:
    summary: What a target may have beyond its profiles.
    mnemonic: ext
    cases: [none, int16, int4, bf16, fp8e4m3, fp8e5m2, fft, variable, controlflow, doubleround,
            inexactround, dynamic, mxfp, int64, mxfp_conv, shape, mx_common, mx_fp4e2m1,
            mx_fp6e2m3, mx_fp6e3m2, mx_fp8e4m3, mx_fp8e5m2, mx_int8]
  Level:
    summary: The limits on ranks and sizes that a target keeps to.
    mnemonic: level
    cases: [none, 8k]
  SpecificationVersion:
    summary: A version of the TOSA specification.
    mnemonic: specification_version
    cases: ["1.0", 1.1.draft]

attributes:
  TargetEnv:
    mnemonic: target_env
    summary: What the target of a module supports.
    parameters:
      specification_version: SpecificationVersion
      level: Level
      profiles: List[Profile]
      extensions: List[Extension]
    format: >-
      `<` `specification_version` `=` $specification_version `,` `level` `=` $level `,`
      `profiles` `=` `[` $profiles `]` `,` `extensions` `=` `[` $extensions `]` `>`

  UnaryQuantization:
    mnemonic: unary_quant
    summary: The zero points of an op's input and output.
    parameters: {input_zp: Int, output_zp: Int}
    format: "`<` struct(params) `>`"

  ConvQuantization:
    mnemonic: conv_quant
    summary: The zero points of a convolution's input and weights.
    parameters: {input_zp: Int, weight_zp: Int}
    format: "`<` struct(params) `>`"

  MatMulQuantization:
    mnemonic: matmul_quant
    summary: The zero points of two matrices.
    parameters: {a_zp: Int, b_zp: Int}
    format: "`<` struct(params) `>`"

  PadQuantization:
    mnemonic: pad_quant
    summary: The zero point of a tensor that is padded.
    parameters: {input_zp: Int}
    format: "`<` struct(params) `>`"
