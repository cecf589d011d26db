opgen: 1
dialect: memref
summary: Ops that give another view of the same memory.

bases:
  Regrouping:
    operands:
      src: Ranked & memref[T, ...]
    where:
      - has_strides(src)
    results:
      result: Ranked & memref[T, ...]

ops:
  cast:
    extends: tensor.Converting
    summary: Makes the sizes, strides or offset in a type more exact, or less.
    traits: [cast]
    operands:
      source: memref[T, ...]
    where:
      - check: shape(source) == shape(dest)
        message: the shapes must agree where both are known
      - check: same_space(source, dest)
        message: the memory space must stay the same
    results:
      dest: memref[T, ...]
    verify: verify_cast
    result_names: [cast]
    example: |
      func.func @f(%m: memref<4x2xf32>) {
        %0 = memref.cast %m : memref<4x2xf32> to memref<?x2xf32, strided<[2, 1], offset: ?>>
        return
      }

  memory_space_cast:
    extends: tensor.Converting
    summary: Gives the same memory as seen from another memory space.
    operands:
      source: memref[T, ...]
    results:
      dest: memref[T, ...]
    verify: verify_memory_space_cast
    result_names: [memspacecast]
    example: |
      func.func @f(%m: memref<4xf32>) {
        %0 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 3>
        return
      }

  subview:
    extends: [tensor.Extracting, OneSpace]
    class: SubView
    summary: Views a strided slice, of which the result may leave out axes of size 1.
    operands:
      source: memref[T, *Whole]
    where:
      - has_strides(source)
    results:
      result: Ranked & memref[T, ...]
    infer:
      result: {hook: infer_subview}
    verify: verify_subview
    result_names: [subview]
    example: |
      func.func @f(%m: memref<8x16xf32>) {
        %0 = memref.subview %m[3, 2] [1, 4] [1, 2]
            : memref<8x16xf32> to memref<4xf32, strided<[2], offset: 50>>
        return
      }

  reinterpret_cast:
    extends: [tensor.Strided, OneSpace]
    summary: Views an allocation with a new offset, sizes and strides.
    traits: [pure]
    operands:
      source: memref[T, ...]
      offsets: Variadic[index]
      sizes: Variadic[index]
      strides: Variadic[index]
    where:
      - check: len(static_offsets) == 1 and len(static_sizes) == len(static_strides)
        message: it needs one offset, and a stride for each size
    results:
      result: Ranked & memref[T, ...]
    infer:
      result: {hook: infer_reinterpret_cast}
    verify: verify_reinterpret_cast
    result_names: [reinterpret_cast]
    format: >-
      $source `to` `offset` `` `:` ` ` `[` $offsets `]` `,` `sizes` `` `:` ` ` `[` $sizes `]` `,`
      `strides` `` `:` ` ` `[` $strides `]` attr-dict `:` type($source) `to` type($result)
    example: |
      func.func @f(%m: memref<?xf32>, %n: index) {
        %0 = memref.reinterpret_cast %m to offset: [2], sizes: [%n, 4], strides: [8, 1]
            : memref<?xf32> to memref<?x4xf32, strided<[8, 1], offset: 2>>
        return
      }

  view:
    extends: [tensor.Pure, OneSpace]
    summary: Views bytes, from an offset on, as elements of any type.
    operands:
      source: memref[i8, _]
      byte_shift: index
      sizes: Variadic[index]
    where:
      - is_row_major(source) and is_row_major(result)
      - check: len(sizes) == count_dynamic(shape(result))
        message: each dynamic size needs one operand
    results: {result: Ranked}
    result_names: [view]
    format: >-
      $source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)
    example: |
      func.func @f(%bytes: memref<256xi8>, %start: index, %n: index) {
        %0 = memref.view %bytes[%start][%n] : memref<256xi8> to memref<?x4xf32>
        return
      }

  reshape:
    extends: tensor.Reshaping
    summary: Views the elements in a shape that is read from memory.
    operands:
      source: memref[T, ...]
      shape: memref[SignlessInteger | index, Rank]
    where:
      - is_row_major(source) and is_row_major(result)
      - check: is_known(rank(result)) or not is_known(Rank)
        message: a shape of static length gives a ranked result
    results:
      result: memref[T, ...]
    effects: [read(shape)]
    example: |
      func.func @f(%m: memref<6xf32>, %shape: memref<2xindex>) {
        %0 = memref.reshape %m(%shape) : (memref<6xf32>, memref<2xindex>) -> memref<2x3xf32>
        return
      }

  collapse_shape:
    extends: [tensor.Collapsing, Regrouping]
    summary: Views each group of neighbouring axes, which must be contiguous, as one.
    infer:
      result: {hook: infer_collapse_shape}
    verify: verify_collapse_shape
    result_names: [collapse_shape]
    example: |
      func.func @f(%m: memref<2x3x4xf32, strided<[24, 8, 1]>>) {
        %0 = memref.collapse_shape %m [[0, 1], [2]]
            : memref<2x3x4xf32, strided<[24, 8, 1]>> into memref<6x4xf32, strided<[8, 1]>>
        return
      }

  expand_shape:
    extends: [tensor.Expanding, Regrouping]
    summary: Views each axis as a group of axes.
    infer:
      result: {hook: infer_expand_shape}
    verify: verify_expand_shape
    result_names: [expand_shape]
    example: |
      func.func @f(%m: memref<?xf32, strided<[2]>>, %n: index) {
        %0 = memref.expand_shape %m [[0, 1]] output_shape [%n, 4]
            : memref<?xf32, strided<[2]>> into memref<?x4xf32, strided<[8, 2]>>
        return
      }

  transpose:
    summary: Views the axes in another order.
    traits: [pure]
    attributes: {permutation: AffineMap}
    operands:
      in: memref[T, *S]
    where:
      - has_strides(in_)
      - dimension_count(permutation) == len(S)
    results:
      result: Ranked & memref[T, ...]
    infer:
      result: {hook: infer_transpose}
    verify: verify_transpose
    result_names: [transpose]
    format: >-
      $in custom<BareMap>($permutation) attr-dict `:` type($in) `to` type($result)
    example: |
      func.func @f(%m: memref<2x3xf32>) {
        %0 = memref.transpose %m (i, j) -> (j, i)
            : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
        return
      }

  assume_alignment:
    extends: tensor.Pure
    summary: Gives its operand, with the promise that its address is a multiple of a number.
    attributes: {alignment: I32}
    operands: {memref: M & Ranked}
    where:
      - is_power_of_two(alignment)
    results: {result: M}
    result_names: [assume_align]
    format: >-
      $memref `,` $alignment attr-dict `:` type($memref)
    example: |
      func.func @f(%m: memref<4xf32>) {
        %0 = memref.assume_alignment %m, 16 : memref<4xf32>
        return
      }

  distinct_objects:
    summary: Gives its operands, with the promise that they do not overlap.
    traits: [pure]
    operands:
      inputs: Variadic[Ranked]
    where:
      - len(inputs) > 0
    results:
      outputs: Variadic[*types(inputs)]
    format: >-
      $inputs attr-dict `:` type($inputs)
    example: |
      func.func @f(%a: memref<4xf32>, %b: memref<?xi8>) {
        %0:2 = memref.distinct_objects %a, %b : memref<4xf32>, memref<?xi8>
        return
      }
