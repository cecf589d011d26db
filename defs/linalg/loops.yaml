opgen: 1
dialect: linalg
summary: Loop nests with a body of your own, and the ops that belong inside.

ops:
  generic:
    extends: Listed
    summary: Runs its body for each point of a loop nest, on the elements that the maps select.
    attributes:
      indexing_maps: Array[AffineMap]
      iterator_types: Array[IteratorType]
      doc: Optional[Str]
      library_call: Optional[Str]
    let:
      maps: indexing_maps
    where:
      - check: all(dimension_count(m) == len(iterator_types) for m in indexing_maps)
        message: each map needs one dimension for each iterator type
    implements:
      Structured: {loop_kinds: iterator_types}
    name_arguments: name_in_and_out
    parse: parse_generic
    print: print_generic
    example: |
      func.func @row_sums(%a: tensor<4x8xf32>, %out: tensor<4xf32>) {
        %0 = linalg.generic {
            indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
            iterator_types = ["parallel", "reduction"]}
            ins(%a : tensor<4x8xf32>) outs(%out : tensor<4xf32>) {
        ^bb0(%x: f32, %sum: f32):
          %1 = arith.addf %x, %sum : f32
          linalg.yield %1 : f32
        } -> tensor<4xf32>
        return
      }

  map:
    extends: Nest
    summary: Computes each element of its output from the inputs' elements at the same place.
    operands:
      inputs: Variadic[Storage]
      init: Storage
    let:
      sources: types(inputs)
      targets: "[type(init)]"
      maps: aligned_maps(sources + targets)
    where:
      - check: all(same_sizes(t, type(init)) for t in sources)
        message: each input must have the shape of the output
    effects:
      - read([x for x in inputs + [init] if type(x) in memref])
      - write([x for x in [init] if type(x) in memref])
    implements:
      Structured: {ins: inputs, outs: "[init]"}
    result_names: [mapped]
    name_arguments: name_in_and_init
    parse: parse_map
    print: print_map
    example: |
      func.func @f(%a: tensor<8xf32>, %b: tensor<8xf32>, %out: tensor<8xf32>) {
        %0 = linalg.map { arith.addf }
          ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%out : tensor<8xf32>)
        return
      }

  reduce:
    extends: Nest
    summary: Combines the elements along some axes, which the outputs lack.
    traits: [same_variadic_operand_size]
    attributes:
      dimensions: DenseArray[I64]
    operands:
      inputs: Variadic[Storage]
      inits: Variadic[Storage]
    let:
      sources: types(inputs)
      targets: types(inits)
      loops: rank(sources[0])
      kept: "[d for d in range(loops) if d not in dimensions]"
      maps: >-
        [selection(loops, range(loops)) for _ in sources] + [selection(loops, kept) for _ in targets]
    where:
      - check: len(inputs) > 0
        message: it needs an input
      - all(0 <= d < loops for d in dimensions)
      - check: all(a < b for a, b in zip(dimensions[:-1], dimensions[1:]))
        message: the dimensions must rise
      - check: all(same_sizes(t, sources[0]) for t in sources)
        message: the inputs must have one shape
      - check: all(has_sizes_of(t, sources[0], kept) for t in targets)
        message: each output must have the sizes of the axes that are kept
    effects:
      - read([x for x in inputs + inits if type(x) in memref])
      - write([x for x in inits if type(x) in memref])
    implements:
      Structured: {ins: inputs, outs: inits}
    result_names: [reduced]
    name_arguments: name_in_and_init
    parse: parse_reduce
    print: print_reduce
    example: |
      func.func @f(%a: tensor<4x8xf32>, %out: tensor<4xf32>) {
        %0 = linalg.reduce { arith.maximumf }
          ins(%a : tensor<4x8xf32>) outs(%out : tensor<4xf32>) dimensions = [1]
        return
      }

  yield:
    summary: Ends the body of a structured op with a new element for each output.
    traits: [pure, terminator]
    operands:
      values: Variadic[AnyType]
    verify: verify_yield
    format: >-
      ($values^)? attr-dict (`:` type($values)^)?
    example: |
      func.func @f(%x: f32, %out: memref<8xf32>) {
        linalg.map outs(%out : memref<8xf32>) (%old: f32) {
          linalg.yield %x : f32
        }
        return
      }

  index:
    summary: Yields the counter of one loop of the structured op around it.
    traits: [pure, reads_parent]
    attributes: {dim: I64}
    where:
      - dim >= 0
    results: {result: index}
    verify: verify_index
    format: >-
      $dim attr-dict `:` type($result)
    example: |
      func.func @iota(%out: memref<8xindex>) {
        linalg.map outs(%out : memref<8xindex>) (%old: index) {
          %0 = linalg.index 0 : index
          linalg.yield %0 : index
        }
        return
      }
