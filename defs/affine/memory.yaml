opgen: 1
dialect: affine
summary: Reading, writing and moving memory at affine indices.

sets:
  Vector:
    - vector & Where[rank(self) > 0]

bases:
  Access:
    extends: Mapped
    traits: [scoped_indices]
    where:
      - result_count(map) == len(S)

  Aligned:
    extends: Access
    attributes:
      alignment: Optional[I64]
    where:
      - is_power_of_two(alignment)
    verify: verify_access

  Reading:
    extends: Aligned
    operands:
      memref: memref[T, *S]
      indices: Variadic[index]
    effects: [read(memref)]

ops:
  load:
    extends: Reading
    summary: Reads one element.
    results: {result: T}
    class_methods: [read]
    format: >-
      $memref `[` map-indices($map, $indices) `]` attr-dict `:` type($memref)
    bytecode: {added: [alignment]}
    example: |
      func.func @f(%m: memref<8x?xf32>, %i: index, %n: index) {
        %0 = affine.load %m[%i + 1, symbol(%n) floordiv 2] : memref<8x?xf32>
        return
      }

  store:
    extends: Aligned
    summary: Writes one element.
    operands:
      value: T
      memref: memref[T, *S]
      indices: Variadic[index]
    effects: [write(memref)]
    class_methods: [write]
    format: >-
      $value `,` $memref `[` map-indices($map, $indices) `]` attr-dict `:` type($memref)
    bytecode: {added: [alignment]}
    example: |
      func.func @f(%x: f32, %m: memref<8xf32>, %i: index) {
        affine.store %x, %m[%i mod 8] : memref<8xf32>
        return
      }

  vector_load:
    extends: Reading
    summary: Reads a vector whose first element is at the indices.
    results:
      result: Vector & vector[T, ...]
    format: >-
      $memref `[` map-indices($map, $indices) `]` attr-dict `:` type($memref) `,` type($result)
    bytecode: {added: [alignment]}
    example: |
      func.func @f(%m: memref<64xf32>, %i: index) {
        %0 = affine.vector_load %m[%i * 4] {alignment = 16} : memref<64xf32>, vector<4xf32>
        return
      }

  vector_store:
    extends: Aligned
    summary: Writes a vector so that its first element is at the indices.
    operands:
      value: Vector & vector[T, ...]
      memref: memref[T, *S]
      indices: Variadic[index]
    effects: [write(memref)]
    format: >-
      $value `,` $memref `[` map-indices($map, $indices) `]` attr-dict
      `:` type($memref) `,` type($value)
    bytecode: {added: [alignment]}
    example: |
      func.func @f(%v: vector<4xf32>, %m: memref<64xf32>, %i: index) {
        affine.vector_store %v, %m[%i * 4] : memref<64xf32>, vector<4xf32>
        return
      }

  prefetch:
    extends: Access
    summary: Hints that an element will soon be used, with a locality from 0 (once) to 3 (often).
    attributes: {isWrite: Bool, localityHint: I32, isDataCache: Bool}
    operands:
      memref: memref[_, *S]
      indices: Variadic[index]
    where:
      - 0 <= localityHint <= 3
    verify: verify_prefetch
    format: >-
      $memref `[` map-indices($map, $indices) `]` `,` custom<Access>($isWrite)
      `,` `locality` `<` $localityHint `>` `,` custom<Cache>($isDataCache) attr-dict `:` type($memref)
    example: |
      func.func @f(%m: memref<64xf32>, %i: index) {
        affine.prefetch %m[%i + 8], read, locality<3>, data : memref<64xf32>
        return
      }

  dma_start:
    summary: Starts to copy elements between two memrefs, and marks its end in a third.
    description: >-
      The operands are the source, the target and the tag, each followed by the operands of its
      map; then the number of elements; and perhaps a stride and the elements in each stride.
    traits: [scoped_indices]
    attributes: {src_map: AffineMap, dst_map: AffineMap, tag_map: AffineMap}
    operands:
      values: Variadic[AnyType]
    effects: [read, write]
    verify: verify_dma_start
    parse: parse_dma_start
    print: print_dma_start
    example: |
      func.func @f(%a: memref<64xf32>, %b: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
        affine.dma_start %a[%i * 8], %b[0], %tag[0], %n : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
        return
      }

  dma_wait:
    summary: Waits for the copy that a tag stands for.
    description: The operands are the tag, the operands of its map, and the number of elements.
    traits: [scoped_indices]
    attributes: {tag_map: AffineMap}
    operands:
      values: Variadic[AnyType]
    effects: [read, write]
    verify: verify_dma_wait
    parse: parse_dma_wait
    print: print_dma_wait
    example: |
      func.func @f(%tag: memref<2xi32>, %i: index, %n: index) {
        affine.dma_wait %tag[%i], %n : memref<2xi32>
        return
      }
