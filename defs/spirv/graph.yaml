opgen: 1
dialect: spirv
summary: Graphs of tensor ops, from the extension SPV_ARM_graph.

bases:
  GraphPart:
    availability:
      extensions: [SPV_ARM_graph, SPV_ARM_tensors]
      capabilities: [GraphARM]

ops:
  Graph:
    extends: GraphPart
    mnemonic: ARM.Graph
    summary: A named dataflow graph from tensors to tensors.
    opcode: 4183
    traits: [function, symbol, isolated_from_above]
    attributes:
      sym_name: SymbolName
      function_type: Type[function]
      entry_point: Optional[Bool]
      sym_visibility: Optional[Visibility]
      arg_attrs: Optional[Array[Dictionary]]
      res_attrs: Optional[Array[Dictionary]]
    regions:
      body:
        arguments: inputs(function_type)
    where:
      - check: all(each in Tensor for each in inputs(function_type) + outputs(function_type))
        message: a graph takes and returns only !spirv.arm.tensor
    format: >-
      ($sym_visibility^)? $sym_name function-signature attr-dict-with-keyword ($body^)?
    # MLIR prints entry_point last, out of sorted order.
    print: print_graph
    methods: [set_outputs]
    class_methods: [with_inputs]
    bytecode: {added: [sym_visibility]}
    example: |
      spirv.ARM.Graph @same(%x: !spirv.arm.tensor<4xi8>) -> !spirv.arm.tensor<4xi8> {
        spirv.ARM.GraphOutputs %x : !spirv.arm.tensor<4xi8>
      }

  GraphOutputs:
    extends: GraphPart
    mnemonic: ARM.GraphOutputs
    summary: Ends a graph and names its results.
    opcode: 4185
    traits: [terminator, returns, pure]
    parent: Graph
    operands:
      value: Variadic[Tensor]
    where:
      - len(value) >= 1
    format: >-
      $value attr-dict `:` type($value)
    example: |
      spirv.ARM.Graph @twice(%x: !spirv.arm.tensor<4xi8>) -> (!spirv.arm.tensor<4xi8>, !spirv.arm.tensor<4xi8>) {
        spirv.ARM.GraphOutputs %x, %x : !spirv.arm.tensor<4xi8>, !spirv.arm.tensor<4xi8>
      }

  GraphConstant:
    extends: GraphPart
    mnemonic: ARM.GraphConstant
    summary: A tensor, such as weights, whose data comes from outside the module by its id.
    opcode: 4181
    traits: [pure]
    ancestor: Graph
    attributes: {graph_constant_id: I32}
    results: {output: Tensor}
    format: >-
      `id` `=` $graph_constant_id attr-dict `:` qualified(type($output))
    example: |
      spirv.ARM.Graph @weights() -> !spirv.arm.tensor<64x64xi8> {
        %0 = spirv.ARM.GraphConstant id = 0 : !spirv.arm.tensor<64x64xi8>
        spirv.ARM.GraphOutputs %0 : !spirv.arm.tensor<64x64xi8>
      }

  GraphEntryPoint:
    extends: GraphPart
    mnemonic: ARM.GraphEntryPoint
    summary: Offers a graph to the host, with a variable for each input and then each output.
    opcode: 4182
    parent: module
    attributes:
      fn: FlatSymbolRef[Graph]
      interface: List[FlatSymbolRef[GlobalVariable]]
    format: >-
      $fn (`,` $interface^)? no-attr-dict
    example: |
      spirv.module Logical Vulkan {
        spirv.GlobalVariable @in bind(0, 0) : !spirv.ptr<!spirv.arm.tensor<4xi8>, UniformConstant>
        spirv.GlobalVariable @out bind(0, 1) : !spirv.ptr<!spirv.arm.tensor<4xi8>, UniformConstant>
        spirv.ARM.GraphEntryPoint @main, @in, @out
        spirv.ARM.Graph @main(%x: !spirv.arm.tensor<4xi8>) -> !spirv.arm.tensor<4xi8> {
          spirv.ARM.GraphOutputs %x : !spirv.arm.tensor<4xi8>
        }
      }
