opgen: 1
dialect: affine
summary: Arithmetic on indices.
description: >-
  Loops, conditions and memory accesses whose indices are affine functions of dimensions and
  symbols. A symbol is an index that does not change inside its function's loops: one defined at
  the top of the function, a constant, the size of such a value, or a pure op on symbols. A
  dimension is a symbol, the counter of an affine loop, or what `apply`, `linearize_index` or
  `delinearize_index` makes of dimensions.
hooks: opgen.hooks.affine

sets:
  Indices:
    - index | vector[index, ...]

bases:
  Mapped:
    attributes: {map: AffineMap}
    where:
      - len(indices) == dimension_count(map) + symbol_count(map)

  Computed:
    extends: Mapped
    traits: [pure]
    operands:
      indices: Variadic[index]
    results: {result: index}

  Extreme:
    extends: Computed
    where:
      - result_count(map) > 0
    format: custom<Application>($map, $indices) attr-dict

ops:
  apply:
    extends: Computed
    traits: [scoped_indices]
    summary: The one result of an affine map.
    where:
      - result_count(map) == 1
    verify: verify_apply
    computes: {hook: compute_apply}
    format: map-operands($map, $indices) attr-dict
    example: |
      func.func @f(%i: index, %n: index) {
        %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0)>(%i)[%n]
        return
      }

  min:
    extends: Extreme
    summary: The lowest result of an affine map.
    computes: {hook: compute_min}
    example: |
      func.func @f(%i: index, %n: index) {
        %0 = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%n]
        return
      }

  max:
    extends: Extreme
    summary: The highest result of an affine map.
    computes: {hook: compute_max}
    example: |
      func.func @f(%i: index) {
        %0 = affine.max affine_map<(d0) -> (0, d0 - 1)>(%i)
        return
      }

  delinearize_index:
    summary: Splits an index into its digits in a mixed base, whose first size may be left out.
    traits: [pure, strict_properties]
    attributes:
      static_basis: Mixed[basis]
    operands:
      linear_index: T & Indices
      basis: Variadic[index]
    results:
      multi_index: Variadic[T]
    where:
      - 0 <= len(multi_index) - len(static_basis) <= 1
      - all(size > 0 for size in static_basis)
    format: >-
      $linear_index `into` ` ` `(` $basis `)` attr-dict
      `:` custom<DigitTypes>(type($linear_index), type($multi_index))
    example: |
      func.func @f(%i: index, %n: index) {
        %0:3 = affine.delinearize_index %i into (%n, 4) : index, index, index
        return
      }

  linearize_index:
    summary: Joins the digits of a mixed base, whose first size may be left out, into one index.
    traits: [pure, strict_properties]
    attributes:
      static_basis: Mixed[basis]
      # Not `Unit`: MLIR's generic form spells its absence as `false`.
      disjoint: 'Any = "false"'
    operands:
      multi_index: Variadic[Indices]
      basis: Variadic[index]
    results: {linear_index: Indices}
    where:
      - 0 <= len(multi_index) - len(static_basis) <= 1
      - all(each == linear_index for each in types(multi_index))
    verify: verify_linearize_index
    format: >-
      `` custom<Disjoint>($disjoint) ` ` `[` $multi_index `]` `by` ` ` `(` $basis `)` attr-dict
      `:` type($linear_index) `` custom<EachType>(ref($multi_index), ref(type($linear_index)), type($multi_index))
    bytecode: {trailing: {disjoint: Unit}}
    example: |
      func.func @f(%i: index, %j: index, %n: index) {
        %0 = affine.linearize_index disjoint [%i, %j] by (4, %n) : index
        return
      }
