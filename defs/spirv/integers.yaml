opgen: 1
dialect: spirv
summary: Arithmetic, bit operations, comparisons and conversions on integers.

enums:
  PackedVectorFormat:
    summary: How a scalar holds a vector. Lane 0 is the lowest byte.
    mnemonic: packed_vector_format
    cases: {PackedVectorFormat4x8Bit: 0}

sets:
  IntegerOrVector:
    - Integer
    - Vector & vector[Integer, ...]

bases:
  IntegerBinary:
    traits: [pure]
    operands: {operand1: T & IntegerOrVector, operand2: T}
    results: {result: T}
    format: >-
      $operand1 `,` $operand2 attr-dict `:` type($result)

  Shift:
    traits: [pure]
    operands: {operand1: T & IntegerOrVector, operand2: IntegerOrVector}
    results: {result: T}
    where:
      - same_shape(operand1, operand2)
    format: >-
      $operand1 `,` $operand2 attr-dict `:` type($operand1) `,` type($operand2)

  IntegerComparison:
    traits: [pure]
    operands: {operand1: T & IntegerOrVector, operand2: T}
    results:
      result: with_element(T, i1)
    format: >-
      $operand1 `,` $operand2 `:` type($operand1) attr-dict

  IntegerConversion:
    traits: [pure]
    operands: {operand: IntegerOrVector}
    results: {result: IntegerOrVector}
    where:
      - same_shape(operand, result)
      - width(operand) != width(result)
    format: >-
      $operand attr-dict `:` type($operand) `to` type($result)

  Dot:
    traits: [pure, commutative]
    availability:
      extensions: [SPV_KHR_integer_dot_product]
      capabilities: [DotProduct]
    attributes:
      format: Optional[PackedVectorFormat]
    operands: {vector1: T & IntegerOrVector, vector2: T}
    results: {result: Integer}
    where:
      - check: (T in Vector) == (format == "")
        message: scalar operands need a packed format, and vectors take none
      - check: T in Vector or width(T) == 32
        message: a packed operand has 32 bits
      - check: width(result) >= width(T) * product(shape(T))
        message: the result needs as many bits as a whole operand
    format: >-
      $vector1 `,` $vector2 (`,` $format^)? attr-dict `:` type($vector1) `->` type($result)

ops:
  IAdd:
    extends: IntegerBinary
    summary: Adds two integers, wrapping around.
    opcode: 128
    traits: [commutative]
    example: |
      spirv.func @f(%a: i32, %b: i32) "None" {
        %0 = spirv.IAdd %a, %b : i32
        spirv.Return
      }

  ISub:
    extends: IntegerBinary
    summary: Subtracts the second integer from the first, wrapping around.
    opcode: 130
    example: |
      spirv.func @f(%a: i32, %b: i32) "None" {
        %0 = spirv.ISub %a, %b : i32
        spirv.Return
      }

  IMul:
    extends: IntegerBinary
    summary: Multiplies two integers, keeping the low bits.
    opcode: 132
    traits: [commutative]
    example: |
      spirv.func @f(%a: i32, %b: i32) "None" {
        %0 = spirv.IMul %a, %b : i32
        spirv.Return
      }

  BitwiseOr:
    extends: IntegerBinary
    summary: The bits that are set in either operand.
    opcode: 197
    traits: [commutative]
    example: |
      spirv.func @f(%a: i32, %b: i32) "None" {
        %0 = spirv.BitwiseOr %a, %b : i32
        spirv.Return
      }

  BitwiseXor:
    extends: IntegerBinary
    summary: The bits that are set in just one operand.
    opcode: 198
    traits: [commutative]
    example: |
      spirv.func @f(%a: i32, %b: i32) "None" {
        %0 = spirv.BitwiseXor %a, %b : i32
        spirv.Return
      }

  BitwiseAnd:
    extends: IntegerBinary
    summary: The bits that are set in both operands.
    opcode: 199
    traits: [commutative]
    example: |
      spirv.func @f(%a: i32, %b: i32) "None" {
        %0 = spirv.BitwiseAnd %a, %b : i32
        spirv.Return
      }

  ShiftRightLogical:
    extends: Shift
    summary: Shifts right, filling with zeros.
    opcode: 194
    example: |
      spirv.func @f(%a: i32, %n: i8) "None" {
        %0 = spirv.ShiftRightLogical %a, %n : i32, i8
        spirv.Return
      }

  ShiftRightArithmetic:
    extends: Shift
    summary: Shifts right, filling with the sign bit.
    opcode: 195
    example: |
      spirv.func @f(%a: i32, %n: i8) "None" {
        %0 = spirv.ShiftRightArithmetic %a, %n : i32, i8
        spirv.Return
      }

  ShiftLeftLogical:
    extends: Shift
    summary: Shifts left, filling with zeros.
    opcode: 196
    example: |
      spirv.func @f(%a: i32, %n: i8) "None" {
        %0 = spirv.ShiftLeftLogical %a, %n : i32, i8
        spirv.Return
      }

  IEqual:
    extends: IntegerComparison
    summary: Whether two integers are equal.
    opcode: 170
    traits: [commutative]
    example: |
      spirv.func @f(%a: i32, %b: i32) "None" {
        %0 = spirv.IEqual %a, %b : i32
        spirv.Return
      }

  INotEqual:
    extends: IntegerComparison
    summary: Whether two integers differ.
    opcode: 171
    traits: [commutative]
    example: |
      spirv.func @f(%a: i32, %b: i32) "None" {
        %0 = spirv.INotEqual %a, %b : i32
        spirv.Return
      }

  UGreaterThan:
    extends: IntegerComparison
    summary: Whether the first unsigned integer is above the second.
    opcode: 172
    example: |
      spirv.func @f(%a: vector<4xi32>, %b: vector<4xi32>) "None" {
        %0 = spirv.UGreaterThan %a, %b : vector<4xi32>
        spirv.Return
      }

  SGreaterThan:
    extends: IntegerComparison
    summary: Whether the first signed integer is above the second.
    opcode: 173
    example: |
      spirv.func @f(%a: vector<4xi32>, %b: vector<4xi32>) "None" {
        %0 = spirv.SGreaterThan %a, %b : vector<4xi32>
        spirv.Return
      }

  UGreaterThanEqual:
    extends: IntegerComparison
    summary: Whether the first unsigned integer is at least the second.
    opcode: 174
    example: |
      spirv.func @f(%a: vector<4xi32>, %b: vector<4xi32>) "None" {
        %0 = spirv.UGreaterThanEqual %a, %b : vector<4xi32>
        spirv.Return
      }

  SGreaterThanEqual:
    extends: IntegerComparison
    summary: Whether the first signed integer is at least the second.
    opcode: 175
    example: |
      spirv.func @f(%a: vector<4xi32>, %b: vector<4xi32>) "None" {
        %0 = spirv.SGreaterThanEqual %a, %b : vector<4xi32>
        spirv.Return
      }

  ULessThan:
    extends: IntegerComparison
    summary: Whether the first unsigned integer is below the second.
    opcode: 176
    example: |
      spirv.func @f(%a: vector<4xi32>, %b: vector<4xi32>) "None" {
        %0 = spirv.ULessThan %a, %b : vector<4xi32>
        spirv.Return
      }

  SLessThan:
    extends: IntegerComparison
    summary: Whether the first signed integer is below the second.
    opcode: 177
    example: |
      spirv.func @f(%a: vector<4xi32>, %b: vector<4xi32>) "None" {
        %0 = spirv.SLessThan %a, %b : vector<4xi32>
        spirv.Return
      }

  ULessThanEqual:
    extends: IntegerComparison
    summary: Whether the first unsigned integer is at most the second.
    opcode: 178
    example: |
      spirv.func @f(%a: vector<4xi32>, %b: vector<4xi32>) "None" {
        %0 = spirv.ULessThanEqual %a, %b : vector<4xi32>
        spirv.Return
      }

  SLessThanEqual:
    extends: IntegerComparison
    summary: Whether the first signed integer is at most the second.
    opcode: 179
    example: |
      spirv.func @f(%a: vector<4xi32>, %b: vector<4xi32>) "None" {
        %0 = spirv.SLessThanEqual %a, %b : vector<4xi32>
        spirv.Return
      }

  UConvert:
    extends: IntegerConversion
    summary: Changes an integer's width, by cutting it or filling with zeros.
    opcode: 113
    example: |
      spirv.func @f(%a: i8) "None" {
        %0 = spirv.UConvert %a : i8 to i32
        spirv.Return
      }

  SConvert:
    extends: IntegerConversion
    summary: Changes an integer's width, by cutting it or filling with its sign bit.
    opcode: 114
    example: |
      spirv.func @f(%a: i8) "None" {
        %0 = spirv.SConvert %a : i8 to i32
        spirv.Return
      }

  SDot:
    extends: Dot
    summary: The dot product of two vectors of signed integers.
    opcode: 4450
    example: |
      spirv.func @f(%a: i32, %b: i32) "None" {
        %0 = spirv.SDot %a, %b, <PackedVectorFormat4x8Bit> : i32 -> i32
        spirv.Return
      }

  UDot:
    extends: Dot
    summary: The dot product of two vectors of unsigned integers.
    opcode: 4451
    example: |
      spirv.func @f(%a: vector<4xi8>, %b: vector<4xi8>) "None" {
        %0 = spirv.UDot %a, %b : vector<4xi8> -> i32
        spirv.Return
      }
