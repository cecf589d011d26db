opgen: 1
dialect: vector
summary: Ops that make masks, and the op that applies one to another op.

ops:
  constant_mask:
    extends: Pure
    summary: A mask that is set in a box of constant sizes at its start.
    attributes:
      mask_dim_sizes: DenseArray[I64]
    results:
      result: V & vector[i1, *S]
    let:
      Counts: unscaled_shape(V) if len(S) > 0 else [1]
    where:
      - len(mask_dim_sizes) == len(Counts)
      - check: all(0 <= n and n <= count for n, count in zip(mask_dim_sizes, Counts))
        message: the box must lie within the mask
      - check: all(size == count or n in [0, count] for n, size, count in zip(mask_dim_sizes, S, Counts))
        message: a scalable dimension is set wholly or not at all
      - check: min(mask_dim_sizes) > 0 or max(mask_dim_sizes) == 0
        message: if one size is 0, all must be
    format: >-
      $mask_dim_sizes attr-dict `:` type($result)
    example: |
      %0 = vector.constant_mask [3, 4] : vector<8x[4]xi1>

  create_mask:
    extends: Pure
    summary: A mask that is set in a box of given sizes at its start.
    operands:
      sizes: Variadic[index]
    results:
      result: vector[i1, *S]
    where:
      - len(sizes) == max([len(S), 1])
    format: >-
      $sizes attr-dict `:` type($result)
    example: |
      func.func @f(%rows: index, %columns: index) {
        %0 = vector.create_mask %rows, %columns : vector<8x[4]xi1>
        return
      }

  mask:
    summary: Runs the op inside it only on the lanes that a mask sets.
    description: >-
      The op must be `Maskable`. The other lanes of the result come from `passthru`, if
      that is given.
    traits: [recursive_effects, no_region_arguments]
    operands:
      mask: Lanes
      passthru: Optional[AnyType]
    results:
      outputs: Variadic[AnyType]
    regions:
      body: {blocks: one}
    verify: verify_mask
    parse: parse_mask
    print: print_mask
    class_methods: [around]
    example: |
      func.func @f(%v: vector<8xi32>, %lanes: vector<8xi1>) {
        %0 = vector.mask %lanes { vector.reduction <add>, %v : vector<8xi32> into i32 }
          : vector<8xi1> -> i32
        return
      }

  yield:
    extends: Pure
    summary: Ends the region of a `vector.mask`, and gives its results.
    traits: [terminator]
    operands:
      values: Variadic[AnyType]
    format: >-
      attr-dict ($values^ `:` type($values))?
    example: |
      func.func @f(%v: vector<8xf32>, %lanes: vector<8xi1>) {
        %0 = vector.mask %lanes { vector.yield %v : vector<8xf32> } : vector<8xi1> -> vector<8xf32>
        return
      }
