opgen: 1
dialect: quant
summary: Types of small stored numbers that stand for real ones.
description: >-
  Quantized types, and casts between them, their storage and the floats that they express.
hooks: opgen.hooks.quant

sets:
  Storage: [AnyInteger, f8E4M3FN, f8E5M2, f4E2M1FN, Quantile]
  Quantized: [Uniform, AnyQuantized, Calibrated]

functions:
  stored_as:
    summary: The storage type of a quantized type, as its casts have it, or else `none`.
    arguments: {type: type}
    returns: type
  expressed_as:
    summary: The float type that a quantized type stands for, or else `none`.
    arguments: {type: type}
    returns: type

types:
  Uniform:
    mnemonic: uniform
    summary: Stands for `scale * (stored - zero_point)`.
    description: >-
      There is one scale and zero point for a whole tensor, one for each position on `axis`,
      or, if `scale_shape` is not empty, one for each block: these are `block_sizes` long on
      `block_axes`, and span the other axes. `u8` is the storage i8 without `is_signed`.
      `Uniform.per_tensor` and `Uniform.per_axis` fill in what is usual.
    parameters:
      storage: Storage
      is_signed: Bool
      storage_min: Int
      storage_max: Int
      expressed: AnyFloat
      scales: List[Float]
      zero_points: List[Int]
      axis: Optional[Int]
      scale_shape: List[Int] = []
      block_axes: List[Int] = []
      block_sizes: List[Int] = []
    where:
      - len(scales) == len(zero_points) >= 1
      - axis >= 0
      - len(block_axes) == len(block_sizes)
      - all(n >= 0 for n in block_axes)
      - all(n >= 1 for n in block_sizes)
    verify: verify_uniform
    parse: parse_uniform
    print: print_uniform
    class_methods: [per_tensor, per_axis]
    bytecode:
      - code: 4
        hook: decode_per_tensor
        fields:
          flags: Unsigned
          storage: Type
          expressed: Type
          scale: F64
          zero_point: Signed
          least: Signed
          most: Signed
      - code: 5
        hook: decode_per_axis
        fields:
          flags: Unsigned
          storage: Type
          expressed: Type
          axis: Unsigned
          least: Signed
          most: Signed
          scales: List[F64]
          zero_points: List[Signed]
      - code: 6
        hook: decode_per_block
        fields:
          flags: Unsigned
          storage: Type
          expressed: Type
          least: Signed
          most: Signed
          axes: List[Signed]
          sizes: List[Signed]
          scales: Attribute
          zero_points: Attribute

  AnyQuantized:
    mnemonic: any
    summary: Has a storage type, and leaves open how it maps to real numbers.
    parameters:
      storage: Storage
      is_signed: Bool
      storage_min: Int
      storage_max: Int
      expressed: Optional[AnyFloat]
    verify: verify_storage
    parse: parse_any
    print: print_any
    bytecode:
      - code: 1
        hook: decode_any
        fields:
          flags: Unsigned
          storage: Type
          least: Signed
          most: Signed
      - code: 2
        hook: decode_any_expressed
        fields:
          flags: Unsigned
          storage: Type
          expressed: Type
          least: Signed
          most: Signed

  Calibrated:
    mnemonic: calibrated
    summary: A float whose range has been measured, and whose storage is still to be chosen.
    parameters: {expressed: AnyFloat, low: Float, high: Float}
    where:
      - not high <= low
    format: >-
      `<` $expressed `` `<` $low `` `:` `` $high `>` `>`
    bytecode:
      code: 3
      fields: {expressed: Type, low: F64, high: F64}

  Quantile:
    mnemonic: quantile
    summary: A storage type whose numbers are positions in a table of floats.
    parameters:
      storage: AnyInteger | f8E4M3FN | f8E5M2 | f4E2M1FN
      element: AnyFloat
      quantiles: List[Float]
      storage_min: Optional[Int]
      storage_max: Optional[Int]
    verify: verify_quantile
    parse: parse_quantile
    print: print_quantile
    bytecode:
      code: 7
      fields:
        storage: Type
        element: Type
        quantiles: List[F64]
        storage_min: Optional[Signed]
        storage_max: Optional[Signed]
