opgen: 1
dialect: spirv
summary: Ops that choose, assemble and reinterpret values of any type.

ops:
  Select:
    summary: One of two values, chosen as a whole or lane by lane.
    opcode: 169
    traits: [pure]
    operands:
      condition: i1 | Vector & vector[i1, ...]
      true_value: T & (Scalar | Vector | Struct | Pointer)
      false_value: T
    results: {result: T}
    where:
      - condition == i1 or same_shape(condition, T)
    format: >-
      $condition `,` $true_value `,` $false_value attr-dict
      `:` type($condition) `,` type($result)
    example: |
      spirv.func @f(%c: vector<4xi1>, %a: vector<4xi32>, %b: vector<4xi32>) "None" {
        %0 = spirv.Select %c, %a, %b : vector<4xi1>, vector<4xi32>
        spirv.Return
      }

  CompositeConstruct:
    summary: Makes a composite from its members. A vector may take shorter vectors too.
    opcode: 80
    traits: [pure]
    operands:
      constituents: Variadic[Scalar | Composite | Pointer]
    results: {result: Composite}
    verify: verify_constituents
    format: >-
      $constituents attr-dict `:` `(` type($constituents) `)` `->` type($result)
    example: |
      spirv.func @f(%a: i32, %b: vector<2xi32>) "None" {
        %0 = spirv.CompositeConstruct %a, %b, %a : (i32, vector<2xi32>, i32) -> vector<4xi32>
        spirv.Return
      }

  Bitcast:
    summary: The same bits as another type. Lane 0 of a vector has the lowest bits.
    opcode: 124
    traits: [pure]
    operands: {operand: Scalar | Vector | Pointer}
    results: {result: Scalar | Vector | Pointer}
    where:
      - operand != result
      - check: (operand in Pointer) == (result in Pointer)
        message: a pointer is cast only to and from a pointer
      - check: >-
          operand in Pointer or
          width(operand) * product(shape(operand)) == width(result) * product(shape(result))
        message: the operand and the result must have the same number of bits
    format: >-
      $operand attr-dict `:` type($operand) `to` type($result)
    example: |
      spirv.func @f(%a: i32) "None" {
        %0 = spirv.Bitcast %a : i32 to vector<4xi8>
        spirv.Return
      }
