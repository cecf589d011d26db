opgen: 1
dialect: vector
summary: Transfers between vectors and slices of buffers or tensors.

functions:
  transfer_mask:
    arguments: {vector: type, map: attribute}
    returns: type

bases:
  Transfer:
    attributes:
      permutation_map: AffineMap
      in_bounds: Array[Bool]
    let:
      # The dimensions of an element that is itself a vector are not mapped.
      Inner: unscaled_shape(T)
      Outer: unscaled_shape(V)
    where:
      - check: len(indices) == len(Sizes)
        message: there must be one index for each dimension of the base
      - check: dimension_count(permutation_map) == len(Sizes) and symbol_count(permutation_map) == 0
        message: the map must take the base's dimensions, and no symbols
      - check: result_count(permutation_map) == len(Outer) - len(Inner) == len(in_bounds)
        message: the map and in_bounds must have one entry for each dimension of the vector
      - check: >-
          T == element(V)
          or product(Outer[-1:]) * width(V) % (product(Inner[-1:]) * width(T)) == 0
        message: the vector's last dimension must hold a whole number of the base's elements
      - check: all(T not in vector and M == transfer_mask(V, permutation_map) for M in types(mask))
        message: >-
          a mask needs a base of scalars, and has the vector's sizes in the order of the
          base's dimensions

ops:
  transfer_read:
    extends: Transfer
    summary: Reads a slice into a vector, with `padding` where it lies out of bounds.
    description: >-
      The map names the dimension of the base behind each dimension of the vector, or 0
      for one along which the value repeats.
    effects: ["read([base] if B in memref else [])"]
    operands:
      base: B & (memref | tensor) & shaped[T, *Sizes]
      indices: Variadic[index]
      padding: T
      mask: Optional[Lanes]
    where:
      - T not in complex
    results:
      result: V & vector
    implements:
      Maskable:
        mask_type: transfer_mask(V, permutation_map)
        takes_passthru: "true"
    verify: verify_transfer
    parse: parse_transfer_read
    print: print_transfer_read
    class_methods: [out_of]
    example: |
      func.func @f(%m: memref<?x8xf32>, %i: index, %pad: f32, %lanes: vector<2x4xi1>) {
        %0 = vector.transfer_read %m[%i, %i], %pad : memref<?x8xf32>, vector<[4]xf32>
        %1 = vector.transfer_read %m[%i, %i], %pad, %lanes
          {in_bounds = [true, true, false], permutation_map = affine_map<(i, j) -> (j, 0, i)>}
          : memref<?x8xf32>, vector<4x3x2xf32>
        return
      }

  transfer_write:
    extends: Transfer
    summary: Writes the part of a vector that lies in bounds to a buffer, or to a copy of a tensor.
    effects: ["write([base] if B in memref else [])"]
    operands:
      value: V & vector
      base: B & (memref | tensor) & shaped[T, *Sizes]
      indices: Variadic[index]
      mask: Optional[Lanes]
    let:
      Copies: "[B] if B in tensor else []"
    results:
      outputs: Variadic[*Copies]
    implements:
      Maskable: {mask_type: "transfer_mask(V, permutation_map)"}
    verify: verify_transfer
    parse: parse_transfer_write
    print: print_transfer_write
    class_methods: [into]
    example: |
      func.func @f(%v: vector<2x4xf32>, %t: tensor<?x8xf32>, %i: index) {
        %0 = vector.transfer_write %v, %t[%i, %i] {in_bounds = [false, true]}
          : vector<2x4xf32>, tensor<?x8xf32>
        return
      }
