opgen: 1
dialect: memref
summary: Ops that ask about a memref without reading its elements.

functions:
  base_buffer_of:
    summary: The memref of rank 0 with the same element type and memory space.
    arguments: {type: type}
    returns: type

ops:
  dim:
    extends: tensor.Measuring
    summary: Gives the size of one axis.
    operands: {source: memref}
    example: |
      func.func @f(%m: memref<?xf32>, %axis: index) {
        %0 = memref.dim %m, %axis : memref<?xf32>
        return
      }

  rank:
    summary: Gives the number of axes.
    traits: [pure]
    operands: {memref: memref}
    results: {result: index}
    format: >-
      $memref attr-dict `:` type($memref)
    example: |
      func.func @f(%m: memref<*xf32>) {
        %0 = memref.rank %m : memref<*xf32>
        return
      }

  extract_aligned_pointer_as_index:
    summary: Gives the address from which the offset counts.
    traits: [pure]
    operands: {source: memref}
    results: {aligned_pointer: index}
    result_names: [intptr]
    format: >-
      $source `:` type($source) `->` type(results) attr-dict
    example: |
      func.func @f(%m: memref<4xf32>) {
        %0 = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index
        return
      }

  extract_strided_metadata:
    summary: Takes a memref apart into its allocation, offset, sizes and strides.
    traits: [pure, same_variadic_result_size]
    operands:
      source: memref[_, *S]
    where:
      - has_strides(source)
    results:
      base_buffer: base_buffer_of(source)
      offset: index
      sizes: Variadic[*[index for _ in S]]
      strides: Variadic[*[index for _ in S]]
    name_results: name_metadata
    format: >-
      $source `:` type($source) `->` type(results) attr-dict
    example: |
      func.func @f(%m: memref<?xf32>) {
        %base, %offset, %size, %stride = memref.extract_strided_metadata %m
            : memref<?xf32> -> memref<f32>, index, index, index
        return
      }
