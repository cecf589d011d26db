opgen: 1
dialect: vector
summary: Ops that make vectors, and that take out or put in their parts.

bases:
  Pure:
    traits: [pure, strict_properties]

  Positioned:
    extends: Pure
    attributes:
      static_position: Mixed[position]
    where:
      - check: len(static_position) <= len(S)
        message: the position has more indices than the vector has sizes
      - check: all(-1 <= i and i < size for i, size in zip(static_position, S))
        message: an index must be within its size, or -1 for poison

  Strided:
    extends: Pure
    attributes:
      offsets: Array[I64]
      strides: Array[I64]
    where:
      - check: all(stride == 1 for stride in strides)
        message: each stride must be 1

  Scalable:
    extends: Pure
    prefix: scalable.
    # The checks read it without a sign, as MLIR does.
    attributes: {pos: I64}

ops:
  extract:
    extends: Positioned
    summary: Takes an element or a vector of lower rank out of a vector.
    operands:
      source: vector[T, *S]
      position: Variadic[index]
    let:
      Part: vector[T, *S[len(static_position):]] if len(static_position) < len(S) else T
    results: {result: Part}
    format: >-
      $source `` `[` $position `]` attr-dict `:` type($result) `from` type($source)
    example: |
      func.func @f(%v: vector<2x3x[4]xf32>, %i: index) {
        %0 = vector.extract %v[1, %i] : vector<[4]xf32> from vector<2x3x[4]xf32>
        %1 = vector.extract %0[3] : f32 from vector<[4]xf32>
        return
      }

  insert:
    extends: Positioned
    summary: A vector with one element, or one vector of lower rank, replaced.
    operands:
      value: T | vector[T, ...] & WithSizes
      dest: V & vector[T, *S]
      position: Variadic[index]
    where:
      - check: len(static_position) + len(shape(value)) == len(S)
        message: the position and the value's rank must add up to the vector's rank
    results: {result: V}
    format: >-
      $value `,` $dest ` ` `[` $position `]` attr-dict `:` type($value) `into` type($dest)
    example: |
      func.func @f(%x: f32, %v: vector<2x3xf32>, %i: index) {
        %0 = vector.insert %x, %v [1, %i] : f32 into vector<2x3xf32>
        return
      }

  extract_strided_slice:
    extends: Strided
    summary: Cuts a box out of a vector, along its leading dimensions.
    attributes:
      sizes: Array[I64]
    operands:
      source: V & vector[T, *S] & WithSizes
    let:
      Counts: unscaled_shape(V)
      # A scalable dimension is taken whole.
      Box: "[size if size != count else n for n, size, count in zip(sizes, S, Counts)]"
      Cut: "[*Box, *S[len(sizes):]]"
    where:
      - len(offsets) == len(sizes) == len(strides) <= len(S)
      - check: all(0 <= at and 0 < n and at + n <= count for at, n, count in zip(offsets, sizes, Counts))
        message: the slice must lie within the vector, and hold an element
      - check: all(size == count or n == count for n, size, count in zip(sizes, S, Counts))
        message: a scalable dimension cannot be cut
    results:
      result: vector[T, *Cut]
    format: >-
      $source `offsets` `=` $offsets `,` `sizes` `=` $sizes `,` `strides` `=` $strides
      attr-dict `:` type($source) `to` type($result)
    example: |
      func.func @f(%v: vector<8x[4]x2xf32>) {
        %0 = vector.extract_strided_slice %v offsets = [2, 0], sizes = [3, 4], strides = [1, 1]
          : vector<8x[4]x2xf32> to vector<3x[4]x2xf32>
        return
      }

  insert_strided_slice:
    extends: Strided
    summary: A vector with a box in its trailing dimensions replaced.
    operands:
      value: vector[T, *Box] & WithSizes
      dest: V & vector[T, *S]
    let:
      Extra: len(S) - len(Box)
      Counts: unscaled_shape(V)
      Taken: unscaled_shape(value)
    where:
      - len(strides) == len(Box) <= len(S) == len(offsets)
      - check: all(0 <= at and at < count for at, count in zip(offsets, Counts))
        message: the offsets must lie within the vector
      - check: all(at + n <= count for at, n, count in zip(offsets[Extra:], Taken, Counts[Extra:]))
        message: the slice must end within the vector
      - check: >-
          all(part == size or (part == n and size == count)
          for part, n, size, count in zip(Box, Taken, S[Extra:], Counts[Extra:]))
        message: a scalable dimension must be the same in both vectors
    results: {result: V}
    format: >-
      $value `,` $dest `offsets` `=` $offsets `,` `strides` `=` $strides
      attr-dict `:` type($value) `into` type($dest)
    example: |
      func.func @f(%part: vector<2x[4]xf32>, %v: vector<3x8x[4]xf32>) {
        %0 = vector.insert_strided_slice %part, %v offsets = [1, 6, 0], strides = [1, 1]
          : vector<2x[4]xf32> into vector<3x8x[4]xf32>
        return
      }

  scalable_extract:
    extends: Scalable
    mnemonic: extract
    summary: Takes a run of elements out of a scalable vector of rank 1.
    operands:
      source: vector[T, _] & Where[is_scalable(self)]
    results:
      result: R & vector[T, _]
    where:
      - check: pos % (1 << 64) % product(unscaled_shape(R)) == 0
        message: the position must be a multiple of the result's length
    format: >-
      $source `[` $pos `]` attr-dict `:` type($result) `from` type($source)
    example: |
      func.func @f(%v: vector<[8]xf32>) {
        %0 = vector.scalable.extract %v[4] : vector<2xf32> from vector<[8]xf32>
        return
      }

  scalable_insert:
    extends: Scalable
    mnemonic: insert
    summary: A scalable vector of rank 1 with a run of elements replaced.
    operands:
      value: vector[T, _]
      dest: V & vector[T, _] & Where[is_scalable(self)]
    where:
      - check: pos % (1 << 64) % product(unscaled_shape(value)) == 0
        message: the position must be a multiple of the value's length
    results: {result: V}
    format: >-
      $value `,` $dest `[` $pos `]` attr-dict `:` type($value) `into` type($dest)
    example: |
      func.func @f(%part: vector<2xf32>, %v: vector<[8]xf32>) {
        %0 = vector.scalable.insert %part, %v[4] : vector<2xf32> into vector<[8]xf32>
        return
      }

  from_elements:
    extends: Pure
    summary: Makes a vector of its elements, the last dimension running fastest.
    operands:
      elements: Variadic[element(V)]
    results:
      result: V & Fixed
    where:
      - len(elements) == product(shape(V))
    format: >-
      $elements attr-dict `:` type($result)
    example: |
      func.func @f(%a: f32, %b: f32) {
        %0 = vector.from_elements %a, %b, %b, %a : vector<2x2xf32>
        return
      }

  to_elements:
    extends: Pure
    summary: Gives each element of a vector, the last dimension running fastest.
    operands:
      source: V & vector[T, ...]
    let:
      Each: "[T for _ in range(product(unscaled_shape(V)))]"
    results:
      elements: Variadic[*Each]
    format: >-
      $source attr-dict `:` type($source)
    example: |
      func.func @f(%v: vector<2x2xf32>) {
        %0:4 = vector.to_elements %v : vector<2x2xf32>
        return
      }

  step:
    extends: Pure
    summary: The numbers 0, 1, 2 and so on, one in each lane.
    results:
      result: vector[index | SignlessInteger & Where[width(self) >= 8], _]
    format: >-
      attr-dict `:` type($result)
    example: |
      %0 = vector.step : vector<[4]xindex>
      %1 = vector.step : vector<8xi16>

  vscale:
    extends: Pure
    summary: The factor by which the hardware multiplies scalable sizes.
    results: {result: index}
    result_names: [vscale]
    format: attr-dict
    example: |
      %vscale = vector.vscale

  print:
    summary: Writes a value, a string or a punctuation mark to the standard output.
    traits: [strict_properties]
    effects: [write]
    attributes:
      punctuation: Punctuation = newline
      stringLiteral: Optional[Typed[_]]
    operands:
      source: Optional[vector | Whole | AnyFloat]
    verify: verify_print
    format: >-
      ($source^ `:` type($source))?
      oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict
    example: |
      func.func @f(%v: vector<4xf32>) {
        vector.print str "lanes: "
        vector.print %v : vector<4xf32> punctuation <comma>
        return
      }
