opgen: 1
dialect: kit
summary: Shape rules.

functions:
  tiles:
    arguments: {size: int, element: type}
    returns: int

bases:
  Tiled:
    operands: {x: "tensor[T, N]"}
    results: {out: "tensor[T, tiles(N, T)]"}

ops:
  tiled: {extends: Tiled}
  pool:
    attributes:
      kernel: Ints[KH, KW]
      mode: Mode = fast
    operands:
      input: tensor[T, N, H, W]
    overloads:
      - {T: i8, Out: i32, mode: [fast, so so]}
      - {T: Real, Out: [f32, f16]}
    where:
      - check: KH <= H
        message: the kernel is too tall
    let:
      OH: H / KH
    results:
      output: tensor[Out, N, OH, W // KW]
  cast:
    operands: {x: "tensor[_, *S]"}
    results: {out: "tensor[To, *S]"}
    builder: {element_type: To}
  fill:
    traits: [constant]
    attributes: {value: "Typed[T]"}
    results: {out: T}
    format: attr-dict $value
  unwrap:
    operands: {pair: "Pair[A, Cell[_]]", buffer: "Buffer[A, *_, K]", parts: "tuple[A, *Rest]"}
    results: {out: "vector[A, K]", rest: "Variadic[*Rest]"}
