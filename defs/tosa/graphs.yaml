opgen: 1
dialect: tosa
summary: Constants, variables, control flow and custom ops.

bases:
  Control:
    traits: [allows_unranked, recursive_effects]
    results:
      output_list: Variadic[Tensor]

  VariableAccess:
    traits: [strict_properties]
    attributes: {name: SymbolName}
    verify_symbols: verify_variable_access

ops:
  const:
    extends: Pure
    summary: A tensor whose elements are given.
    description: >-
      A quantized tensor's `values` are its stored integers. `Const.tensor(values, element)`
      builds one from an array, nested lists or a number.
    traits: [constant]
    attributes:
      values: Typed[V & tensor[E, *S]]
    results:
      output: Tensor & Static & tensor[T, *S]
    infer: {output: V}
    where:
      - E == T or E == scalar_type(T) and T in Quantized
    class_methods: [tensor]
    format: >-
      ` ` ` ` `values` `(` $values `)` attr-dict `:` functional-type(operands, results)
    example: |
      %0 = tosa.const values(dense<[1, 2]> : tensor<2xi8>) : () -> tensor<2xi8>

  identity:
    extends: Pure
    summary: Gives back its operand.
    operands: {input1: X & Tensor}
    results: {output: Tensor}
    infer: {output: X}
    computes: input1
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.identity %a : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  custom:
    extends: Op
    summary: An op that TOSA lacks, which a back end knows by its name and domain.
    attributes: {operator_name: Str, domain_name: Str, implementation_attrs: Str}
    operands:
      input_list: Variadic[Tensor]
    results:
      output_list: Variadic[Tensor]
    format: >-
      operands `operator_name` `(` $operator_name `)` `domain_name` `(` $domain_name `)`
      `implementation_attrs` `(` $implementation_attrs `)`
      attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%a: tensor<4xf32>) {
        %0 = tosa.custom %a operator_name("blur") domain_name("example") implementation_attrs("")
          : (tensor<4xf32>) -> tensor<4xf32>
        return
      }

  yield:
    summary: Ends a region of `cond_if` or `while_loop` with its values.
    traits: [pure, terminator]
    operands:
      inputs: Variadic[Tensor]
    format: >-
      $inputs attr-dict `:` type($inputs)
    example: |
      func.func @f(%c: tensor<i1>, %x: tensor<2xf32>, %y: tensor<2xf32>) {
        %0 = tosa.cond_if %c : tensor<i1> -> tensor<2xf32> {
          tosa.yield %x : tensor<2xf32>
        } else {
          tosa.yield %y : tensor<2xf32>
        }
        return
      }

  cond_if:
    extends: Control
    summary: Runs one of two regions on its inputs, by a condition of one element.
    operands:
      condition: Tensor & tensor[i1, ...]
      input_list: Variadic[Tensor]
    regions:
      then_graph: {blocks: one}
      else_graph: {blocks: one}
    where:
      - product(shape(condition)) == 1
    verify: verify_cond_if
    parse: parse_cond_if
    print: print_cond_if
    computes:
      numpy: opgen.evaluate.kernels.branch(condition, input_list, then_graph, else_graph)
    example: |
      func.func @f(%c: tensor<i1>, %x: tensor<2xf32>) {
        %0 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<2xf32>) -> tensor<2xf32> {
        ^bb0(%a: tensor<2xf32>):
          %1 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
          tosa.yield %1 : tensor<2xf32>
        } else {
        ^bb0(%b: tensor<2xf32>):
          tosa.yield %b : tensor<2xf32>
        }
        return
      }

  while_loop:
    extends: Control
    summary: Runs its second region on its values for as long as the first yields true.
    operands:
      input_list: Variadic[Tensor]
    regions:
      cond_graph: {blocks: one}
      body_graph: {blocks: one}
    verify: verify_while_loop
    format: >-
      (` ` `(` assignments($cond_graph, $input_list)^ `)`)?
      `:` functional-type($input_list, $output_list)
      $cond_graph `do` $body_graph attr-dict-with-keyword
    computes:
      numpy: opgen.evaluate.kernels.loop(input_list, cond_graph, body_graph)
    example: |
      func.func @f(%x: tensor<i32>, %limit: tensor<i32>) {
        %0 = tosa.while_loop (%a = %x) : (tensor<i32>) -> tensor<i32> {
          %1 = tosa.greater %limit, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
          tosa.yield %1 : tensor<i1>
        } do {
        ^bb0(%b: tensor<i32>):
          %1 = tosa.add %b, %b : (tensor<i32>, tensor<i32>) -> tensor<i32>
          tosa.yield %1 : tensor<i32>
        }
        return
      }

  variable:
    summary: A tensor that keeps its value from one run of a graph to the next.
    description: In `var_shape`, -1 is a dynamic size.
    traits: [symbol, strict_properties]
    attributes:
      sym_name: SymbolName
      sym_visibility: Optional[Str]
      var_shape: DenseInts[tensor, index]
      type: Type
      initial_value: Optional[Any]
    format: >-
      ($sym_visibility^)? $sym_name attr-dict
      custom<VariableType>($var_shape, $type, $initial_value)
    bytecode: {added: [sym_visibility]}
    example: |
      tosa.variable @count = dense<0> : tensor<1xi32>
      tosa.variable @state : tensor<2x?xf32>

  variable_read:
    extends: VariableAccess
    summary: The value that a variable has now.
    effects: [read]
    results: {output1: Tensor}
    format: >-
      $name attr-dict `:` type($output1)
    example: |
      tosa.variable @state : tensor<2xf32>
      func.func @f() {
        %0 = tosa.variable_read @state : tensor<2xf32>
        return
      }

  variable_write:
    extends: VariableAccess
    summary: Gives a variable a new value.
    effects: [write]
    operands: {input1: Tensor}
    format: >-
      $name attr-dict `,` $input1 `:` type($input1)
    example: |
      tosa.variable @state : tensor<2xf32>
      func.func @f(%x: tensor<2xf32>) {
        tosa.variable_write @state, %x : tensor<2xf32>
        return
      }
