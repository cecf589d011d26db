opgen: 1
dialect: vector
summary: Products and reductions of vectors.

bases:
  # `E` is the type of the numbers that are combined.
  Combining:
    traits: [pure]
    where:
      - check: >-
          E in Whole | AnyFloat if kind in ["add", "mul"]
          else E in AnyFloat if kind in ["minnumf", "maxnumf", "minimumf", "maximumf"]
          else E in Whole
        message: this kind cannot combine such elements

  Fast:
    attributes:
      fastmath: arith.FastMath = none

ops:
  fma:
    extends: Pure
    class: FMA
    summary: Multiplies two vectors of floats and adds a third, rounding once.
    traits: [elementwise]
    operands:
      lhs: V & vector[AnyFloat, ...]
      rhs: V
      acc: V
    results: {result: V}
    computes: lhs * rhs + acc
    format: >-
      $lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)
    example: |
      func.func @f(%a: vector<4xf32>, %b: vector<4xf32>) {
        %0 = vector.fma %a, %b, %a : vector<4xf32>
        return
      }

  reduction:
    extends: [Combining, Fast]
    summary: Combines the elements of a vector of rank 0 or 1, and perhaps a start value.
    traits: [strict_properties]
    attributes: {kind: CombiningKind}
    operands:
      source: V & vector[E, ...] & WithBits
      acc: Optional[E]
    where:
      - rank(V) <= 1
    results: {result: E}
    implements:
      Maskable: {mask_type: "with_element(V, i1)"}
    format: >-
      $kind `,` $source (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict
      `:` type($source) `into` type($result)
    example: |
      func.func @f(%v: vector<8xf32>, %x: f32) {
        %0 = vector.reduction <maxnumf>, %v, %x fastmath<nnan> : vector<8xf32> into f32
        return
      }

  multi_reduction:
    extends: [Pure, Fast]
    summary: Combines a vector along some of its dimensions, into an accumulator.
    attributes:
      kind: CombiningKind
      reduction_dims: DenseArray[I64]
    operands:
      source: V & vector[E, *S] & WithSizes & WithBits
      acc: R
    let:
      Kept: "[size for i, size in zip(range(len(S)), S) if i not in reduction_dims]"
    where:
      - check: len(Kept) + len(reduction_dims) == len(S)
        message: the reduced dimensions must be the source's, each named once
      - check: R == (vector[E, *Kept] if len(reduction_dims) < len(S) else E)
        message: the accumulator must have the source's type without the reduced dimensions
    results: {result: R}
    implements:
      Maskable: {mask_type: "with_element(V, i1)"}
    format: >-
      $kind `,` $source `,` $acc (`fastmath` `` $fastmath^)? attr-dict $reduction_dims
      `:` type($source) `to` type($result)
    bytecode: {added: [fastmath]}
    example: |
      func.func @f(%v: vector<2x[4]x8xf32>, %acc: vector<[4]xf32>) {
        %0 = vector.multi_reduction <add>, %v, %acc [0, 2] : vector<2x[4]x8xf32> to vector<[4]xf32>
        return
      }

  scan:
    extends: Combining
    summary: The running reductions along one dimension, and the last of them.
    traits: [strict_properties]
    attributes:
      kind: CombiningKind
      reduction_dim: I64
      inclusive: Bool
    operands:
      source: V & vector[E, ...] & WithBits
      initial_value: I & vector
    where:
      - 0 <= reduction_dim < rank(V)
      - check: unscaled_shape(I) == remove(unscaled_shape(V), reduction_dim)
        message: the initial value must have the source's shape without the scanned dimension
    results: {result: V, accumulated_value: I}
    result_names: [result, accumulated_value]
    format: >-
      $kind `,` $source `,` $initial_value
      `reduction_dim` `=` $reduction_dim `,` `inclusive` `=` $inclusive attr-dict
      `:` type($source) `,` type($initial_value)
    example: |
      func.func @f(%v: vector<2x8xi32>, %start: vector<2xi32>) {
        %sums, %last = vector.scan <add>, %v, %start reduction_dim = 1, inclusive = true
          : vector<2x8xi32>, vector<2xi32>
        return
      }

  outerproduct:
    extends: Combining
    class: OuterProduct
    summary: Multiplies each element of a vector by a vector or a scalar, and may accumulate.
    attributes:
      kind: CombiningKind = add
    operands:
      lhs: vector[E, M] & WithBits
      rhs: E | vector[E, _]
      acc: Optional[R]
    let:
      R: vector[E, M, *shape(rhs)]
    where:
      - check: rhs not in vector or is_scalable(rhs) or not is_scalable(lhs)
        message: if the first vector is scalable, the second must be too
    results: {result: R}
    implements:
      Maskable: {mask_type: "with_element(R, i1)"}
    format: >-
      $lhs `,` $rhs (`,` $acc^)? attr-dict `:` type($lhs) `,` type($rhs)
    print: print_outerproduct
    example: |
      func.func @f(%a: vector<2xf32>, %b: vector<[4]xf32>, %x: f32) {
        %0 = vector.outerproduct %a, %b : vector<2xf32>, vector<[4]xf32>
        %1 = vector.outerproduct %a, %x, %a {kind = #vector.kind<mul>} : vector<2xf32>, f32
        return
      }

  contract:
    extends: [Combining, Fast]
    summary: Multiplies two vectors and combines the products along the dimensions they share.
    description: >-
      Each of the three maps takes a point of the iteration space to an element of `lhs`,
      `rhs` or `acc`.
    attributes:
      indexing_maps: Array[AffineMap]
      iterator_types: Array[IteratorType]
      kind: CombiningKind = add
    operands:
      lhs: vector[T, ...] & WithSizes & WithBits
      rhs: vector[T, ...] & WithSizes
      acc: R
    let:
      E: element(R) if R in vector else R
    where:
      - T not in SignedInteger | UnsignedInteger
      - len(indexing_maps) == 3
    results: {result: R}
    implements:
      Maskable: {mask_type: {hook: contract_mask_type}}
    verify: verify_contract
    parse: parse_contract
    print: print_contract
    bytecode: {added: [fastmath]}
    example: |
      func.func @f(%a: vector<2x8xf16>, %b: vector<8xf16>, %acc: vector<2xf32>) {
        %0 = vector.contract {
          indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>,
                           affine_map<(i, k) -> (i)>],
          iterator_types = ["parallel", "reduction"]} %a, %b, %acc
          : vector<2x8xf16>, vector<8xf16> into vector<2xf32>
        return
      }
