opgen: 1
dialect: spirv
summary: SPIR-V's types, and sets of them.
description: SPIR-V modules that hold machine-learning graphs of TOSA ops.
hooks: opgen.hooks.spirv
cpp:
  name: SPIRVDialect
  header: mlir/Dialect/SPIRV/IR/SPIRVDialect.h mlir/Dialect/SPIRV/IR/SPIRVAttributes.h
  library: MLIRSPIRVDialect

sets:
  Integer: [i8, i16, i32, i64, si8, si16, si32, si64, ui8, ui16, ui32, ui64]
  Float: [f16, bf16, f32, f64, f8E4M3FN, f8E5M2]
  Scalar: [i1, Integer, Float]
  Vector:
    - vector[Scalar, 2 | 3 | 4 | 8 | 16] & Where[not is_scalable(self)]
  Composite: [Vector, Tensor, Struct, Array, RuntimeArray]
  Storable: [Scalar, Composite, Pointer]

types:
  Tensor:
    cpp: {name: TensorArmType, getters: {element: getElementType}}
    mnemonic: arm.tensor
    summary: A tensor whose sizes are all static or all dynamic, or whose rank is unknown.
    availability:
      extensions: [SPV_ARM_tensors]
      capabilities: [TensorsARM]
    parameters: {shape: Shape, element: Scalar}
    mixed_sizes: false
    where:
      - check: len(shape) >= 1 and all(size >= 1 for size in shape)
        message: a tensor has one size or more, each at least 1
      - check: is_known(shape) or not any(is_known(size) for size in shape)
        message: a tensor's sizes are all static or all dynamic
    format: >-
      `<` $shape `` $element `>`

  Struct:
    cpp: {name: StructType, getters: {members: getElementTypes}}
    mnemonic: struct
    summary: Several values of any types, held together.
    parameters:
      members: List[Storable]
    format: >-
      `<` `(` $members `)` `>`

  Array:
    cpp: {name: ArrayType, getters: {count: getNumElements, element: getElementType}}
    mnemonic: array
    summary: A fixed number of elements, perhaps with the distance between them in bytes.
    parameters:
      count: Int
      element: Storable
      stride: Optional[Int]
    where:
      - check: 1 <= count < 1 << 32
        message: an array's count is from 1 to 2**32 - 1
      - check: 1 <= stride < 1 << 32
        message: an array's stride is from 1 to 2**32 - 1
    # The `x` may touch its neighbours, as in a shape.
    parse: parse_array
    print: print_array

  RuntimeArray:
    cpp: {name: RuntimeArrayType, getters: {element: getElementType}}
    mnemonic: rtarray
    summary: An array whose length is known only at run time.
    parameters:
      element: Storable
      stride: Optional[Int]
    where:
      - check: 1 <= stride < 1 << 32
        message: an array's stride is from 1 to 2**32 - 1
    format: >-
      `<` $element (`,` `stride` `` `=` `` $stride^)? `>`

  Pointer:
    cpp: {name: PointerType, getters: {pointee: getPointeeType}}
    mnemonic: ptr
    summary: A pointer into one kind of storage.
    parameters: {pointee: Storable, storage_class: StorageClass}
