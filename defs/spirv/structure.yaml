opgen: 1
dialect: spirv
summary: Modules, variables and constants.

ops:
  module:
    summary: One SPIR-V module, which becomes one binary.
    traits: [isolated_from_above, symbol, symbol_table, no_terminator, no_region_arguments]
    attributes:
      addressing_model: AddressingModel
      memory_model: MemoryModel
      vce_triple: Optional[Vce]
      sym_name: Optional[SymbolName]
      sym_visibility: Optional[Visibility]
    regions:
      body: {blocks: one, holds: spirv}
    format: >-
      ($sym_visibility^)? ($sym_name^)? $addressing_model $memory_model
      (`requires` qualified($vce_triple)^)? attr-dict-with-keyword $body
    bytecode: {added: [sym_visibility]}
    example: |
      spirv.module Logical Vulkan requires #spirv.vce<v1.5, [Shader], []> {}

  GlobalVariable:
    summary: A variable of the module, such as a tensor that is bound to a graph.
    opcode: 59
    traits: [symbol]
    parent: module
    attributes:
      sym_name: SymbolName
      type: Type[Pointer[_, Class]]
      descriptor_set: Optional[I32]
      binding: Optional[I32]
      built_in: Optional[Str]
      location: Optional[I32]
      linkage_attributes: Optional[Linkage]
      sym_visibility: Optional[Visibility]
    where:
      - Class not in ["Function", "Generic"]
    format: >-
      ($sym_visibility^)? $sym_name (`bind` `(` $descriptor_set^ `,` $binding `)`)?
      (`built_in` `(` $built_in^ `)`)? attr-dict `:` $type
    # `bind` takes both numbers, so half a binding moves into the dictionary.
    parse: parse_global_variable
    print: print_global_variable
    bytecode: {omitted: [initializer], added: [sym_visibility]}
    example: |
      spirv.module Logical Vulkan {
        spirv.GlobalVariable @x bind(0, 1) : !spirv.ptr<!spirv.arm.tensor<4xi8>, UniformConstant>
      }

  Constant:
    summary: A number, or the elements of a vector or a tensor, held in the module.
    opcode: 43
    traits: [pure, constant]
    attributes:
      value: Typed[T]
    results:
      result: T & (Scalar | Vector | Tensor)
    format: >-
      $value no-attr-dict
    # A tensor's type may be written twice.
    parse: parse_constant
    format_first: true
    verify: verify_constant
    name_results: name_constant
    class_methods: [tensor]
    example: |
      %cst = spirv.Constant dense<[1, 2]> : !spirv.arm.tensor<2xi8>

  ConstantCompositeReplicate:
    mnemonic: EXT.ConstantCompositeReplicate
    summary: A constant vector or tensor whose elements all have one value.
    opcode: 4461
    traits: [pure, constant]
    availability:
      extensions: [SPV_EXT_replicated_composites]
      capabilities: [ReplicatedCompositesEXT]
    attributes:
      value: Number[T]
    results:
      result: shaped[T, ...] & (Vector | Tensor)
    format: >-
      ` ` `[` $value `]` no-attr-dict `:` qualified(type($result))
    example: |
      %0 = spirv.EXT.ConstantCompositeReplicate [7 : i8] : !spirv.arm.tensor<2x3xi8>

  CompositeExtract:
    summary: A member of a struct, or an element of a vector or an array.
    opcode: 81
    traits: [pure]
    attributes:
      indices: Array[I32]
    operands: {composite: Composite}
    where:
      - len(indices) >= 1
    results:
      component: member(composite, indices)
    format: >-
      $composite `` $indices no-attr-dict `:` type($composite)
    computes:
      numpy: opgen.evaluate.kernels.member(composite, indices)
    example: |
      %cst = spirv.Constant dense<[1, 2]> : vector<2xi32>
      %0 = spirv.CompositeExtract %cst[1 : i32] : vector<2xi32>
