opgen: 1
dialect: vector
summary: Loads and stores of vectors, plain, masked and indexed.

functions:
  has_unit_stride:
    arguments: {buffer: type}
    returns: bool
  has_negative_stride:
    arguments: {buffer: type}
    returns: bool

bases:
  # `B` is the buffer's type, `Sizes` its shape, and `V` the vector's type.
  Access:
    traits: [strict_properties]
    attributes:
      alignment: Optional[I64]
    where:
      - check: len(indices) == len(Sizes)
        message: there must be one index for each dimension of the base
      - is_power_of_two(alignment)
      - check: not has_negative_stride(B)
        message: the base must have no negative stride

  Contiguous:
    extends: Access
    where:
      - check: has_unit_stride(B) or (product(shape(V)) == 1 and not is_scalable(V))
        message: the last dimension of the base must have the stride 1

  Plain:
    extends: Contiguous
    attributes:
      nontemporal: Optional[Bool] = false
    where:
      - check: T == V or T == element(V)
        message: the base must hold such vectors, or their elements
      - check: rank(V) <= len(Sizes)
        message: the vector's rank must not be above the base's

  Masked:
    extends: Contiguous
    where:
      - check: unscaled_shape(mask) == unscaled_shape(V)
        message: the mask must have the vector's shape

  MaskedRead:
    extends: Masked
    effects: [read(base)]
    operands:
      base: B & memref[T, *Sizes]
      indices: Variadic[index]
      mask: Lanes
      pass_thru: V & vector[T, ...]
    results: {result: V}
    format: >-
      $base `[` $indices `]` `,` $mask `,` $pass_thru (`alignment` `=` $alignment^)? attr-dict
      `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)

  MaskedWrite:
    extends: Masked
    effects: [write(base)]
    operands:
      base: B & memref[T, *Sizes]
      indices: Variadic[index]
      mask: Lanes
      value: V & vector[T, ...]
    format: >-
      $base `[` $indices `]` `,` $mask `,` $value (`alignment` `=` $alignment^)? attr-dict
      `:` type($base) `,` type($mask) `,` type($value)

  Packed:
    where:
      - check: same_shape(mask, V)
        message: the mask must be scalable where the vector is

  Indexed:
    extends: Access
    operands:
      base: B & (memref | tensor) & shaped[T, *Sizes]
      indices: Variadic[index]
      steps: vector[Whole, ...]
      mask: Lanes
    where:
      - check: unscaled_shape(steps) == unscaled_shape(mask) == unscaled_shape(V)
        message: the index vector and the mask must have the vector's shape
      - check: B in memref or not is_known(alignment)
        message: a tensor has no alignment

ops:
  load:
    extends: Plain
    summary: Reads a vector from a buffer, starting at some indices.
    effects: [read(base)]
    operands:
      base: B & memref[T, *Sizes]
      indices: Variadic[index]
    results:
      result: V & vector
    format: >-
      $base `[` $indices `]` oilist(`alignment` `=` $alignment | `nontemporal` `=` $nontemporal)
      attr-dict `:` type($base) `,` type($result)
    example: |
      func.func @f(%m: memref<8x?xf32>, %i: index) {
        %0 = vector.load %m[%i, %i] alignment = 16 : memref<8x?xf32>, vector<4xf32>
        return
      }

  store:
    extends: Plain
    summary: Writes a vector to a buffer, starting at some indices.
    effects: [write(base)]
    operands:
      value: V & vector
      base: B & memref[T, *Sizes]
      indices: Variadic[index]
    format: >-
      $value `,` $base `[` $indices `]`
      oilist(`alignment` `=` $alignment | `nontemporal` `=` $nontemporal)
      attr-dict `:` type($base) `,` type($value)
    example: |
      func.func @f(%v: vector<4xf32>, %m: memref<8x?xf32>, %i: index) {
        vector.store %v, %m[%i, %i] nontemporal = true : memref<8x?xf32>, vector<4xf32>
        return
      }

  maskedload:
    extends: MaskedRead
    class: MaskedLoad
    summary: Reads the lanes that a mask sets, and takes the others from `pass_thru`.
    example: |
      func.func @f(%m: memref<?xf32>, %i: index, %lanes: vector<4xi1>, %v: vector<4xf32>) {
        %0 = vector.maskedload %m[%i], %lanes, %v
          : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
        return
      }

  maskedstore:
    extends: MaskedWrite
    class: MaskedStore
    summary: Writes the lanes that a mask sets.
    example: |
      func.func @f(%m: memref<?xf32>, %i: index, %lanes: vector<4xi1>, %v: vector<4xf32>) {
        vector.maskedstore %m[%i], %lanes, %v alignment = 4
          : memref<?xf32>, vector<4xi1>, vector<4xf32>
        return
      }

  expandload:
    extends: [MaskedRead, Packed]
    class: ExpandLoad
    summary: Spreads neighbouring elements of a buffer over the lanes that a mask sets.
    example: |
      func.func @f(%m: memref<?xf32>, %i: index, %lanes: vector<4xi1>, %v: vector<4xf32>) {
        %0 = vector.expandload %m[%i], %lanes, %v
          : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
        return
      }

  compressstore:
    extends: [MaskedWrite, Packed]
    class: CompressStore
    summary: Writes the lanes that a mask sets next to each other.
    example: |
      func.func @f(%m: memref<?xf32>, %i: index, %lanes: vector<4xi1>, %v: vector<4xf32>) {
        vector.compressstore %m[%i], %lanes, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
        return
      }

  gather:
    extends: Indexed
    summary: Reads each lane that a mask sets from its own place along the last dimension.
    effects: ["read([base] if B in memref else [])"]
    operands:
      pass_thru: V & vector[T, ...]
    results: {result: V}
    format: >-
      $base `[` $indices `]` `[` $steps `]` `,` $mask `,` $pass_thru
      (`alignment` `=` $alignment^)? attr-dict
      `:` type($base) `,` type($steps) `,` type($mask) `,` type($pass_thru) `into` type($result)
    example: |
      func.func @f(%t: tensor<?xf32>, %i: index, %at: vector<4xi32>, %lanes: vector<4xi1>, %v: vector<4xf32>) {
        %0 = vector.gather %t[%i] [%at], %lanes, %v
          : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
        return
      }

  scatter:
    extends: Indexed
    summary: Writes each lane that a mask sets to its own place along the last dimension.
    effects: ["write([base] if B in memref else [])"]
    operands:
      value: V & vector[T, ...]
    results:
      result: Optional[tensor[_, *_]]
    format: >-
      $base `[` $indices `]` `[` $steps `]` `,` $mask `,` $value
      (`alignment` `=` $alignment^)? attr-dict
      `:` type($base) `,` type($steps) `,` type($mask) `,` type($value) (`->` type($result)^)?
    example: |
      func.func @f(%m: memref<?xf32>, %i: index, %at: vector<4xi32>, %lanes: vector<4xi1>, %v: vector<4xf32>) {
        vector.scatter %m[%i] [%at], %lanes, %v
          : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
        return
      }
