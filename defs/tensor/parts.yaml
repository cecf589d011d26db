opgen: 1
dialect: tensor
summary: Ops that read or replace elements and slices.

bases:
  Inserting:
    extends: Slicing
    operands:
      source: Ranked & tensor[T, ...]
      dest: tensor[T, *Whole]
      offsets: Variadic[index]
      sizes: Variadic[index]
      strides: Variadic[index]
    verify: verify_insertion
    format: >-
      $source `into` $dest `[` $offsets `]` `[` $sizes `]` `[` $strides `]` attr-dict
      `:` type($source) `into` type($dest)

  # The last axis of `indices` holds coordinates for the axes `Axes` of the shape `Whole`.
  Indirect:
    extends: Pure
    attributes: {unique: Unit}
    where:
      - check: 0 < len(Axes) == Coordinates and is_known(Coordinates)
        message: the last size of the indices must be the number of axes, and at least 1
      - check: >-
          all(0 <= axis < len(Whole) for axis in Axes)
          and all(a < b for a, b in zip(Axes, Axes[1:]))
        message: the axes must exist, and be in rising order

ops:
  extract:
    extends: Pure
    summary: Reads one element.
    operands:
      tensor: tensor[T, *S]
      indices: Variadic[index]
    where:
      - check: len(indices) == len(S)
        message: each axis needs one index
    results: {result: T}
    result_names: [extracted]
    format: >-
      $tensor `[` $indices `]` attr-dict `:` type($tensor)
    example: |
      func.func @f(%t: tensor<2x?xf32>, %i: index) {
        %0 = tensor.extract %t[%i, %i] : tensor<2x?xf32>
        return
      }

  insert:
    extends: Pure
    summary: Gives a copy of a tensor with one element replaced.
    operands:
      scalar: T
      dest: D & tensor[T, *S]
      indices: Variadic[index]
    where:
      - check: len(indices) == len(S)
        message: each axis needs one index
    results: {result: D}
    result_names: [inserted]
    format: >-
      $scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)
    example: |
      func.func @f(%x: f32, %t: tensor<4xf32>, %i: index) {
        %0 = tensor.insert %x into %t[%i] : tensor<4xf32>
        return
      }

  extract_slice:
    extends: Extracting
    summary: Reads a strided slice, of which the result may leave out axes of size 1.
    operands:
      source: tensor[T, *Whole]
    results:
      result: Ranked & tensor[T, ...]
    infer:
      result: {hook: infer_extract_slice}
    verify: verify_extract_slice
    result_names: [extracted_slice]
    example: |
      func.func @f(%t: tensor<8x16xf32>, %i: index) {
        %0 = tensor.extract_slice %t[%i, 2] [1, 4] [1, 3] : tensor<8x16xf32> to tensor<4xf32>
        return
      }

  insert_slice:
    extends: Inserting
    summary: Gives a copy of a tensor with a strided slice replaced.
    traits: [pure]
    results:
      result: type(dest)
    result_names: [inserted_slice]
    example: |
      func.func @f(%part: tensor<?xf32>, %t: tensor<8x16xf32>, %n: index) {
        %0 = tensor.insert_slice %part into %t[7, 0] [1, %n] [1, 1]
            : tensor<?xf32> into tensor<8x16xf32>
        return
      }

  gather:
    extends: Indirect
    summary: Reads the slices at a tensor of coordinates.
    attributes:
      gather_dims: DenseArray[I64]
    operands:
      source: tensor[T, *Whole]
      indices: tensor[SignlessInteger | index, *_, Coordinates]
    let: {Axes: gather_dims}
    results:
      result: Ranked & tensor[T, ...]
    infer:
      result: {hook: infer_gather}
    verify: verify_gather
    result_names: [gather]
    format: >-
      $source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?
      attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%t: tensor<4x5xf32>, %rows: tensor<3x1xindex>) {
        %0 = tensor.gather %t[%rows] gather_dims([0])
            : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<3x1x5xf32>
        return
      }

  scatter:
    extends: Indirect
    summary: Gives a copy of a tensor with the slices at distinct coordinates replaced.
    attributes:
      scatter_dims: DenseArray[I64]
    operands:
      source: Ranked & tensor[T, ...]
      dest: tensor[T, *Whole]
      indices: tensor[SignlessInteger | index, *_, Coordinates]
    let: {Axes: scatter_dims}
    where:
      - check: unique
        message: the coordinates must be marked as unique
    results: {result: Ranked}
    infer:
      result: {hook: infer_scatter}
    verify: verify_scatter
    result_names: [scatter]
    format: >-
      $source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)`
      (`unique` $unique^)? attr-dict `:` functional-type(operands, results)
    example: |
      func.func @f(%new: tensor<3x5xf32>, %t: tensor<4x5xf32>, %rows: tensor<3x1xi32>) {
        %0 = tensor.scatter %new into %t[%rows] scatter_dims([0]) unique
            : (tensor<3x5xf32>, tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<4x5xf32>
        return
      }

  parallel_insert_slice:
    extends: Inserting
    summary: Says which slice of a shared tensor one thread of a parallel loop replaces.
    parent: scf.forall.in_parallel
    example: |
      func.func @f(%part: tensor<2xf32>, %t: tensor<8xf32>) {
        %0 = scf.forall (%i) = (0) to (8) step (2) shared_outs(%out = %t) -> (tensor<8xf32>) {
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %part into %out[%i] [2] [1]
                : tensor<2xf32> into tensor<8xf32>
          }
        }
        return
      }
