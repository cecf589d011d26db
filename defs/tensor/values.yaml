opgen: 1
dialect: tensor
summary: Ops that make a tensor, or ask about its shape.

ops:
  empty:
    extends: Pure
    summary: Makes a tensor of which only the shape is defined.
    operands:
      dynamic_sizes: Variadic[index]
    where:
      - check: len(dynamic_sizes) == count_dynamic(shape(result))
        message: each dynamic size needs one operand
    results: {result: Ranked}
    format: >-
      `(` $dynamic_sizes `)` attr-dict `:` type($result)
    example: |
      func.func @f(%n: index) {
        %0 = tensor.empty(%n) : tensor<?x8xf32>
        return
      }

  splat:
    extends: Pure
    summary: Makes a tensor that repeats one value.
    operands:
      input: element(aggregate)
      dynamic_sizes: Variadic[index]
    where:
      - check: len(dynamic_sizes) == count_dynamic(shape(aggregate))
        message: each dynamic size needs one operand
    results: {aggregate: Ranked}
    result_names: [splat]
    format: >-
      $input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($aggregate)
    example: |
      func.func @f(%x: f32, %n: index) {
        %0 = tensor.splat %x[%n] : tensor<2x?xf32>
        return
      }

  from_elements:
    extends: Pure
    summary: Makes a tensor of its operands, with the last axis running fastest.
    operands:
      elements: Variadic[element(result)]
    where:
      - len(elements) == product(shape(result))
    results: {result: tensor & Static}
    infer:
      result: {hook: infer_from_elements}
    result_names: [from_elements]
    format: >-
      $elements attr-dict `:` type($result)
    example: |
      func.func @f(%a: i32, %b: i32) {
        %0 = tensor.from_elements %a, %b : tensor<1x2xi32>
        return
      }

  generate:
    extends: Strict
    summary: Makes a tensor by running a region for the indices of each element.
    traits: [recursive_effects]
    operands:
      dynamic_extents: Variadic[index]
    where:
      - check: len(dynamic_extents) == count_dynamic(shape(result))
        message: each dynamic size needs one operand
    results: {result: Ranked}
    regions:
      body:
        blocks: one
        arguments: "[index for _ in shape(result)]"
        yields: "[element(result)]"
        terminator: yield
    result_names: [generated]
    format: >-
      $dynamic_extents $body attr-dict `:` type($result)
    example: |
      func.func @f(%n: index) {
        %0 = tensor.generate %n {
        ^bb0(%row: index, %column: index):
          tensor.yield %row : index
        } : tensor<?x3xindex>
        return
      }

  yield:
    extends: Pure
    summary: Gives the element that a region has worked out.
    traits: [terminator]
    parent: [generate, pad]
    operands: {value: AnyType}
    format: >-
      $value attr-dict `:` type($value)
    example: |
      func.func @f(%x: f32) {
        %0 = tensor.generate {
        ^bb0(%i: index):
          tensor.yield %x : f32
        } : tensor<4xf32>
        return
      }

  dim:
    extends: Measuring
    summary: Gives the size of one axis.
    operands: {source: tensor}
    example: |
      func.func @f(%t: tensor<?xf32>, %axis: index) {
        %0 = tensor.dim %t, %axis : tensor<?xf32>
        return
      }

  rank:
    extends: Pure
    summary: Gives the number of axes.
    operands: {tensor: tensor}
    results: {result: index}
    result_names: [rank]
    format: >-
      $tensor attr-dict `:` type($tensor)
    example: |
      func.func @f(%t: tensor<*xf32>) {
        %0 = tensor.rank %t : tensor<*xf32>
        return
      }
