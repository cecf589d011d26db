opgen: 1
dialect: memref
summary: Ops that read and write memory.

bases:
  # The op binds the shape of its memref to `S`.
  Indexed:
    where:
      - check: len(indices) == len(S)
        message: each axis needs one index

  Hinted:
    extends: [Aligned, Indexed]
    attributes:
      nontemporal: Optional[Bool] = false

ops:
  load:
    extends: Hinted
    summary: Reads one element.
    attributes:
      invariant: Optional[Bool] = false
    operands:
      memref: memref[T, *S]
      indices: Variadic[index]
    results: {result: T}
    effects: [read(memref)]
    format: >-
      $memref `[` $indices `]`
      oilist(`alignment` `(` $alignment `)` | `nontemporal` `(` $nontemporal `)`
      | `invariant` `(` $invariant `)`)
      attr-dict `:` type($memref)
    bytecode: {added: [invariant]}
    example: |
      func.func @f(%m: memref<4x?xf32>, %i: index) {
        %0 = memref.load %m[%i, %i] alignment(4) : memref<4x?xf32>
        return
      }

  store:
    extends: Hinted
    summary: Writes one element.
    operands:
      value: element(type(memref))
      memref: memref[_, *S]
      indices: Variadic[index]
    effects: [write(memref)]
    format: >-
      $value `,` $memref `[` $indices `]`
      oilist(`alignment` `(` $alignment `)` | `nontemporal` `(` $nontemporal `)`)
      attr-dict `:` type($memref)
    example: |
      func.func @f(%x: f32, %m: memref<4xf32>, %i: index) {
        memref.store %x, %m[%i] nontemporal(true) : memref<4xf32>
        return
      }

  copy:
    summary: Copies all elements to a memref of the same shape.
    operands:
      source: memref[T, ...]
      target: memref[T, ...]
    where:
      - shape(source) == shape(target)
    effects: [read(source), write(target)]
    format: >-
      $source `,` $target attr-dict `:` type($source) `to` type($target)
    example: |
      func.func @f(%a: memref<4xf32>, %b: memref<?xf32, strided<[2]>>) {
        memref.copy %a, %b : memref<4xf32> to memref<?xf32, strided<[2]>>
        return
      }

  atomic_rmw:
    extends: [tensor.Strict, Indexed]
    class: AtomicRMW
    summary: Combines an element with a value in one indivisible step, and gives the old element.
    attributes: {kind: arith.AtomicRMWKind}
    operands:
      value: T & (SignlessInteger | AnyFloat)
      memref: memref[T, *S]
      indices: Variadic[index]
    where:
      - check: >-
          kind in ["assign", "maxnumf", "minnumf"]
          or (T in AnyFloat) == (kind in ["addf", "mulf", "maximumf", "minimumf"])
        message: the kind must suit the element type
    results: {result: T}
    effects: [read(memref), write(memref)]
    format: >-
      $kind $value `,` $memref `[` $indices `]` attr-dict
      `:` `(` type($value) `,` type($memref) `)` `->` type($result)
    example: |
      func.func @f(%x: i32, %m: memref<4xi32>, %i: index) {
        %0 = memref.atomic_rmw maxs %x, %m[%i] : (i32, memref<4xi32>) -> i32
        return
      }

  generic_atomic_rmw:
    extends: Indexed
    class: GenericAtomicRMW
    summary: Replaces an element, in one indivisible step, by what a region makes of it.
    operands:
      memref: memref[T & (SignlessInteger | AnyFloat), *S]
      indices: Variadic[index]
    results: {result: T}
    regions:
      body: {blocks: one, arguments: [T], yields: [T], terminator: atomic_yield}
    effects: [read(memref), write(memref)]
    verify: verify_generic_atomic_rmw
    format: >-
      $memref `[` $indices `]` `:` type($memref) $body attr-dict
    example: |
      func.func @f(%m: memref<4xf32>, %i: index) {
        %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
        ^bb0(%old: f32):
          %1 = arith.mulf %old, %old : f32
          memref.atomic_yield %1 : f32
        }
        return
      }

  atomic_yield:
    summary: Gives the new element of a `generic_atomic_rmw`.
    traits: [pure, terminator]
    parent: generic_atomic_rmw
    operands: {value: AnyType}
    format: >-
      $value attr-dict `:` type($value)
    example: |
      func.func @f(%m: memref<i32>, %new: i32) {
        %0 = memref.generic_atomic_rmw %m[] : memref<i32> {
        ^bb0(%old: i32):
          memref.atomic_yield %new : i32
        }
        return
      }

  prefetch:
    extends: Indexed
    summary: Hints that an element will soon be used.
    attributes:
      isWrite: Bool
      localityHint: I32
      isDataCache: Bool
    operands:
      memref: memref[_, *S]
      indices: Variadic[index]
    where:
      - 0 <= localityHint <= 3
    # Were it only a read, the op would be erased as unused.
    effects: [write(memref)]
    format: >-
      $memref `[` $indices `]` `,` custom<Access>($isWrite) `,`
      `locality` `<` $localityHint `>` `,` custom<Cache>($isDataCache)
      attr-dict `:` type($memref)
    example: |
      func.func @f(%m: memref<4xf32>, %i: index) {
        memref.prefetch %m[%i], read, locality<2>, data : memref<4xf32>
        return
      }

  dma_start:
    summary: Starts to copy elements in the background.
    description: >-
      The operands are the source and its indices, the target and its indices, the number of
      elements, the tag and its indices, and perhaps a stride and the elements per stride.
    operands:
      arguments: Variadic[AnyType]
    effects: [read, write]
    verify: verify_dma_start
    parse: parse_dma_start
    print: print_dma_start
    example: |
      func.func @f(%a: memref<8xf32>, %b: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index) {
        memref.dma_start %a[%i], %b[%i], %i, %tag[%i]
            : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
        return
      }

  dma_wait:
    extends: Indexed
    summary: Waits for the copy that has this tag.
    operands:
      tag: memref[_, *S]
      indices: Variadic[index]
      count: index
    effects: [read, write]
    format: >-
      $tag `[` $indices `]` `,` $count attr-dict `:` type($tag)
    example: |
      func.func @f(%tag: memref<1xi32>, %i: index, %count: index) {
        memref.dma_wait %tag[%i], %count : memref<1xi32>
        return
      }
