opgen: 1
dialect: vector
summary: Ops that repeat, reorder or reinterpret the elements of vectors.

bases:
  Converting:
    extends: Pure
    format: >-
      $source attr-dict `:` type($source) `to` type($result)

ops:
  broadcast:
    extends: Converting
    summary: Repeats a scalar or a vector along new leading dimensions and sizes of 1.
    operands:
      source: T | vector[T, ...]
    results:
      result: vector[T, *S]
    let:
      From: shape(source)
    where:
      - check: len(From) <= len(S)
        message: the result's rank must not be lower than the source's
      - check: all(From[-i] == 1 or From[-i] == S[-i] for i in range(1, len(From) + 1))
        message: each size of the source must be 1, or else the result's
    example: |
      func.func @f(%x: f32, %v: vector<1x[4]xf32>) {
        %0 = vector.broadcast %x : f32 to vector<8xf32>
        %1 = vector.broadcast %v : vector<1x[4]xf32> to vector<2x3x[4]xf32>
        return
      }

  shape_cast:
    extends: Converting
    summary: Gives the same elements, in the same order, another shape.
    operands:
      source: vector[T, *From]
    results:
      result: vector[T, *To]
    where:
      - check: product(From) == product(To)
        message: the number of elements and of scalable sizes must stay the same
    example: |
      func.func @f(%v: vector<2x3x[4]xf32>) {
        %0 = vector.shape_cast %v : vector<2x3x[4]xf32> to vector<3x[8]xf32>
        return
      }

  bitcast:
    extends: Converting
    summary: Reads the bits along the last dimension as elements of another type.
    operands:
      source: A & vector[T, ...]
    results:
      result: B & vector[U, ...]
    let:
      From: unscaled_shape(A)
      To: unscaled_shape(B)
    where:
      - check: len(From) == len(To) and From[:-1] == To[:-1]
        message: only the last size may change
      - check: 0 < product(From) * width(T) == product(To) * width(U)
        message: both vectors must have the same number of bits, and some
    example: |
      func.func @f(%v: vector<2x4xf32>) {
        %0 = vector.bitcast %v : vector<2x4xf32> to vector<2x16xi8>
        return
      }

  type_cast:
    extends: Converting
    summary: Views a buffer as one that has its trailing dimensions inside vectors.
    operands:
      source: memref & Static & Where[rank(self) >= 0]
    results:
      result: memref
    verify: verify_type_cast
    example: |
      func.func @f(%m: memref<2x4xf32>) {
        %0 = vector.type_cast %m : memref<2x4xf32> to memref<vector<2x4xf32>>
        return
      }

  transpose:
    extends: Pure
    summary: Puts the dimensions of a vector in another order.
    attributes:
      permutation: DenseArray[I64]
    operands:
      source: A & vector[T, ...]
    results:
      result: B & vector[T, ...]
    where:
      - len(permutation) == rank(A) and is_permutation(permutation)
      # MLIR does not compare which sizes are scalable.
      - check: unscaled_shape(B) == permute(unscaled_shape(A), permutation)
        message: the result must have the source's sizes in the given order
    infer:
      result: {hook: transposed_type}
    format: >-
      $source `,` $permutation attr-dict `:` type($source) `to` type($result)
    example: |
      func.func @f(%v: vector<2x3x[4]xf32>) {
        %0 = vector.transpose %v, [2, 0, 1] : vector<2x3x[4]xf32> to vector<[4]x2x3xf32>
        return
      }

  shuffle:
    extends: Pure
    summary: Picks rows from two vectors that are laid end to end; -1 picks poison.
    attributes:
      mask: DenseArray[I64]
    operands:
      v1: vector[T, *A] & Fixed
      v2: vector[T, *B] & Fixed
    where:
      - check: len(A) == len(B) and A[1:] == B[1:]
        message: the vectors may differ only in their first size
      - len(mask) > 0
      - check: all(-1 <= i and i < product(A[:1]) + product(B[:1]) for i in mask)
        message: an index must name a row of one of the vectors, or be -1
    results:
      result: vector[T, len(mask), *A[1:]]
    format: >-
      $v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)
    example: |
      func.func @f(%a: vector<2x4xf32>, %b: vector<1x4xf32>) {
        %0 = vector.shuffle %a, %b [2, 0, -1] : vector<2x4xf32>, vector<1x4xf32>
        return
      }

  interleave:
    extends: Pure
    summary: Takes elements from two vectors in turn, along the last dimension.
    operands:
      lhs: V & vector[T, *S]
      rhs: V
    results:
      result: vector[T, *S[:-1], 2 * product(S[-1:])]
    format: >-
      $lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)
    example: |
      func.func @f(%a: vector<3x[2]xi8>, %b: vector<3x[2]xi8>) {
        %0 = vector.interleave %a, %b : vector<3x[2]xi8> -> vector<3x[4]xi8>
        return
      }

  deinterleave:
    extends: Pure
    summary: Parts the even and the odd elements along the last dimension.
    operands:
      source: vector[T, *Leading, N]
    results:
      even: vector[T, *Leading, N / 2]
      odd: vector[T, *Leading, N / 2]
    result_names: [resultEven, resultOdd]
    format: >-
      $source attr-dict `:` type($source) `->` type($even)
    example: |
      func.func @f(%v: vector<3x[4]xi8>) {
        %even, %odd = vector.deinterleave %v : vector<3x[4]xi8> -> vector<3x[2]xi8>
        return
      }
