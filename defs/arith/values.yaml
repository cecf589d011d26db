opgen: 1
dialect: arith
summary: Constants, and the choice between two values.

sets:
  ConstantType:
    - SignlessInteger | index | AnyFloat
    - shaped & Where[element(self) not in SignedInteger | UnsignedInteger]

ops:
  constant:
    summary: A number, or dense elements.
    traits: [pure, constant]
    attributes:
      value: Typed[T]
    results:
      result: T & ConstantType
    verify: verify_constant
    name_results: name_constant
    format: >-
      attr-dict $value
    example: |
      %c42_i32 = arith.constant 42 : i32
      %cst = arith.constant dense<[1.5, 2.5]> : vector<2xf32>

  select:
    summary: One of two values, chosen as a whole or element by element.
    traits: [pure]
    operands:
      condition: BoolLike
      true_value: T
      false_value: T
    results: {result: T}
    where:
      - condition == i1 or (T in vector | tensor and condition == with_element(T, i1))
    format: >-
      $condition `,` $true_value `,` $false_value attr-dict
      `:` custom<SelectTypes>(type($condition), type($result))
    computes: true_value if condition else false_value
    example: |
      func.func @f(%c: vector<4xi1>, %a: vector<4xf32>, %b: vector<4xf32>) {
        %0 = arith.select %c, %a, %b : vector<4xi1>, vector<4xf32>
        return
      }
