opgen: 1
dialect: calc
description: Uses each function of the expression language, to hold C++ against Python.

enums:
  Mode: {mnemonic: mode, cases: [up, down]}
  Bits: {mnemonic: bits, flags: true, cases: {none: 0, x: 1, y: 2, both: 3}}

sets:
  Small: [i8, i16, "AnyFloat & Where[width(self) <= 16]"]

types:
  Grid:
    mnemonic: grid
    parameters: {shape: Shape, element: AnyInteger | AnyFloat}
    mixed_sizes: false
    where:
      - len(shape) <= 3
    format: >-
      `<` $shape `` $element `>`
  Run:
    mnemonic: run
    parameters: {length: Int, sample: AnyFloat}
    where:
      - length > 0

bases:
  Two:
    attributes: {k: I64, ks: "DenseArray[I64]"}
    format: >-
      $a `,` $b `,` $k `,` $ks attr-dict `:` qualified(type($a)) `,` qualified(type($b))
  Tensors:
    extends: Two
    operands: {a: "tensor[T, *A]", b: "tensor[T, *B]"}
  Any:
    extends: Two
    operands: {a: AnyType, b: AnyType}

ops:
  broadcast:
    extends: Tensors
    let: {S: "broadcast(A, B, A) + ks"}
    results: {out: "tensor[T, *S]"}
  concat: {extends: Tensors, results: {out: "tensor[T, *concat([A, B], k)]"}}
  permute:
    extends: Tensors
    where: [len(B) > 0]
    results: {out: "tensor[T, *permute(A, ks)]"}
  axes:
    extends: Tensors
    let: {S: "[*replace(A, k, 7), *remove(B, k)]"}
    results: {out: "tensor[T, *S]"}
  slices:
    extends: Tensors
    let: {S: "A[k:] + B[::-1] + A[:k] + B[1:k:2]"}
    results: {out: "tensor[T, *S]"}
  sums:
    extends: Tensors
    let: {S: "[sum(A), product(B), max(A), min([9, *B]), abs(k), A[k]]"}
    results: {out: "tensor[T, *S]"}
  ranges:
    extends: Tensors
    let: {S: "[x * y for x, y in zip(range(k, 5), A + B) if x > 0 and y != 2]"}
    results: {out: "tensor[T, *S]"}
  loose_product:
    extends: Two
    traits: [allows_unranked]
    operands: {a: "tensor[T, M, K]", b: "tensor[T, K, 2]"}
    results: {out: "tensor[T, M, 2]"}
  loose_rows:
    extends: Two
    traits: [allows_unranked]
    operands: {a: "tensor[T, *Batch, K]", b: "tensor[f32 | i8, _, _] | tensor[bf16, 2]"}
    results: {out: "tensor[T, K, *Batch]"}
  loose_copy:
    extends: Two
    traits: [allows_unranked]
    operands: {a: "X & tensor[f32 | i8, *_]", b: AnyType}
    results: {out: X}
  to_grid:
    extends: Tensors
    results: {out: "Grid[T, *A, len(B)]"}
  tests:
    extends: Tensors
    where:
      - not all(x == y for x, y in zip(A, B)) or k in ks or A != B
      - any(is_power_of_two(x) for x in A if x > 1) or not is_known(B) or k not in B
      - not (k > 1 and len(A) < len(B))
    results: {out: "tensor[T, 2 if A == B else k if k > 0 else 1]"}
  arithmetic:
    extends: Two
    operands: {a: "tensor[T, M, N]", b: "tensor[_, N, *_]"}
    overloads:
      - {T: Small, Out: [i32, f32]}
      - {T: f32, Out: f32}
    let:
      P: 20 + (M - 7) // k + N % k
      Q: (ceil_div(M, 3) << abs(k)) + (M & 6) + (N | 1) + next_power_of_two(M)
    results: {out: "tensor[Out, P, Q, M * N / 2]"}
  scale:
    extends: Two
    operands: {a: "vector[T, N]", b: "shaped[_, *S]"}
    where:
      - k > 0
      - N != 4 or len(S) > 1 or is_scalable(a)
    results: {out: "vector[T, N * k]"}
  types:
    extends: Any
    where:
      - same_shape(a, b) or is_static(a) and element(b) in Small | index
      - width(a) <= 32 or rank(b) == k
    results: {out: "with_element(a, i1)"}
  member: {extends: Any, results: {out: "member(a, ks)"}}
  runs:
    extends: Two
    operands: {a: "Run[M, T]", b: "Run[N, T]"}
    results: {out: "Run[M * k - N, T]"}
  constants:
    extends: Any
    where:
      - is_constant(a) or not is_zero(b)
      - sum(constant(a)) >= k
    results: {out: type(b)}
  modes:
    extends: Any
    attributes: {mode: Mode = up, bits: Bits = none, limit: "Optional[F32]", on: Unit}
    where:
      - mode == "up" or "x" in bits or on
      - '"both" not in bits or limit < 2 * k'
    results: {out: type(a)}
