opgen: 1
dialect: iree_codegen
summary: The part of IREE's dialect that the Mali example writes.

attributes:
  LoweringConfig:
    summary: The tile sizes of an op's loops, for each level of tiling.
    mnemonic: lowering_config
    parameters:
      tile_sizes: Attribute
    format: >-
      `<` struct(params) `>`
