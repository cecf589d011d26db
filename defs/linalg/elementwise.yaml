opgen: 1
dialect: linalg
summary: Named ops in which each element of the output is worked out on its own.

functions:
  same_sizes:
    summary: Whether two shapes are written alike, so that a dynamic size equals only another.
    arguments: {a: type, b: type}
    returns: bool
  has_sizes_of:
    summary: Likewise, for some axes of the second type.
    arguments: {a: type, b: type, axes: "list[int]"}
    returns: bool

bases:
  Moving:
    extends: Nest
    operands: {input: Storage, init: Storage}
    let:
      sources: "[type(input)]"
      targets: "[type(init)]"
      loops: rank(init)
    where:
      - element(input) == element(init)
    regions:
      body:
        implied: "lambda x, out: yield_([x])"
    effects:
      - read([x for x in [input] if type(x) in memref])
      - write([x for x in [init] if type(x) in memref])
    implements:
      Structured: {ins: "[input]", outs: "[init]"}
    parse: parse_moving
    print: print_moving

ops:
  fill:
    extends: Named
    summary: Sets every element to one value.
    let:
      maps: aligned_maps(sources + targets)
    where:
      - check: sources == [element(t) for t in targets]
        message: it takes one value of the output's element type
    regions:
      body:
        implied: "lambda x, out: yield_([x])"
    example: |
      func.func @f(%x: f32, %out: tensor<4x8xf32>) {
        %0 = linalg.fill ins(%x : f32) outs(%out : tensor<4x8xf32>) -> tensor<4x8xf32>
        return
      }

  fill_rng_2d:
    extends: Fixed
    class: FillRng2D
    summary: Fills a matrix with pseudo-random numbers, given their two bounds and a seed.
    let:
      maps: >-
        maps_of("(m, n) -> (), (), (), (m, n)")
    regions:
      body:
        implied: >-
          lambda low, high, seed, out: yield_([signed_to(random_between(low, high, seed), out)])
    example: |
      func.func @f(%low: f64, %high: f64, %seed: i32, %out: memref<4x8xf32>) {
        linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%out : memref<4x8xf32>)
        return
      }

  copy:
    extends: Named
    summary: Copies the elements, converting them to the output's type.
    attributes:
      cast: Optional[TypeFn] = cast_signed
    let:
      maps: aligned_maps(sources + targets)
    regions:
      body:
        implied: >-
          lambda x, out: yield_([converted_to(x, type(out), cast == "cast_unsigned")])
    example: |
      func.func @f(%a: memref<8xi8>, %out: memref<8xi32>) {
        linalg.copy {cast = #linalg.type_fn<cast_unsigned>}
          ins(%a : memref<8xi8>) outs(%out : memref<8xi32>)
        return
      }

  elementwise:
    extends: Named
    summary: Applies a function of one, two or three elements, which maps may transpose or broadcast.
    attributes:
      kind: ElementwiseKind
      indexing_maps: Array[AffineMap]
    let:
      maps: indexing_maps
      arity: >-
        3 if kind == "select"
        else 2 if kind in ["add", "sub", "mul", "div", "div_unsigned", "max_signed",
        "min_signed", "max_unsigned", "min_unsigned", "powf"]
        else 1
    where:
      - len(inputs) == arity
      - check: all(dimension_count(m) == rank(targets[0]) for m in indexing_maps)
        message: each map needs one dimension for each axis of the output
    regions:
      body:
        implied: >-
          lambda x, *rest: yield_([
          of_one(kind, x) if arity == 1
          else of_two(kind, x, rest[0]) if arity == 2
          else arith.select(x, rest[0], rest[1])])
    implements:
      Structured: {loop_kinds: '["parallel" for _ in range(rank(targets[0]))]'}
    class_methods: aligned
    parse: parse_elementwise
    print: print_elementwise
    bytecode: {optional: [indexing_maps]}
    example: |
      func.func @f(%a: tensor<4x8xf32>, %b: tensor<4x8xf32>, %out: tensor<4x8xf32>) {
        %0 = linalg.elementwise <add> ins(%a, %b : tensor<4x8xf32>, tensor<4x8xf32>)
          outs(%out : tensor<4x8xf32>) -> tensor<4x8xf32>
        return
      }

  transpose:
    extends: Moving
    summary: Reorders the axes, so that axis i of the output is axis `permutation[i]` of the input.
    attributes:
      permutation: DenseArray[I64]
    let:
      inverse: >-
        [sum([i for i in range(loops) if permutation[i] == axis]) for axis in range(loops)]
      maps: "[selection(loops, inverse), selection(loops, range(loops))]"
    where:
      - len(permutation) == rank(input) == rank(init)
      - is_permutation(permutation)
      - check: has_sizes_of(type(init), type(input), permutation)
        message: the output must have the input's sizes in the order of the permutation
    result_names: [transposed]
    example: |
      func.func @f(%a: tensor<2x4x8xf32>, %out: tensor<8x2x4xf32>) {
        %0 = linalg.transpose ins(%a : tensor<2x4x8xf32>) outs(%out : tensor<8x2x4xf32>)
          permutation = [2, 0, 1]
        return
      }

  broadcast:
    extends: Moving
    summary: Repeats its input along the axes that `dimensions` adds.
    attributes:
      dimensions: DenseArray[I64]
    let:
      kept: "[d for d in range(loops) if d not in dimensions]"
      maps: "[selection(loops, kept), selection(loops, range(loops))]"
    where:
      - rank(input) + len(dimensions) == rank(init)
      - all(0 <= d < rank(init) for d in dimensions)
      - check: has_sizes_of(type(input), type(init), kept)
        message: the input must have the sizes of the axes that are not added
    result_names: [broadcasted]
    example: |
      func.func @f(%a: tensor<4xf32>, %out: tensor<4x8xf32>) {
        %0 = linalg.broadcast ins(%a : tensor<4xf32>) outs(%out : tensor<4x8xf32>)
          dimensions = [1]
        return
      }
