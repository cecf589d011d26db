# opgen generate examples/mali examples/iree_codegen -o out
opgen: 1
dialect: mali
summary: How IREE tiles an M x K times K x N matmul for Mali GPUs.

tables:
  thread_tile:
    summary: The block of the matmul that one thread should compute.
    keys:
      tuning: [first, current]
      element: type
    columns: {m: int, n: int, k: int}
    rows:
      - {element: i16 | f16 | bf16, m: 2, n: 8, k: 8}
      - {element: i8, tuning: first, m: 4, n: 4, k: 4}
      - {element: i8, tuning: current, m: 4, n: 4, k: 16}
    default: {m: 6, n: 4, k: 4}

  matmul_tiling:
    summary: The tile sizes and the workgroup that come closest to the thread tile.
    keys:
      tuning: [first, current]
      element: type
      M: int
      N: int
      K: int
    columns:
      tiles: list[list[int]]
      workgroup: list[int]
    # For other sizes, IREE turns to heuristics that are not modelled here.
    where:
      - M > 1 and N > 0 and K > 0
      - len(widths) > 0
      - len(depths) > 0
    let:
      tile: thread_tile(tuning, element)
      powers: >-
        [1 << i for i in range(8)]
      # A subgroup of 16 is 8 x 2 threads. With too few rows, it is made wider and flatter.
      stretch: next_power_of_two(ceil_div(tile.m, M))
      X: 8 * stretch
      Y: ceil_div(2, stretch)
      widths: >-
        [w for w in powers if 2 <= w <= X and N % (w * tile.n) == 0]
      x: max(widths)
      y: max([h for h in powers if h <= X * Y // x and M % h == 0])
      rows: max([r for r in range(1, tile.m + 1) if M // y % r == 0])
      # The registers that missing rows leave free go to the reduction.
      depths: >-
        [d for d in powers if 2 <= d <= tile.m + tile.k - rows and K % d == 0]
    default:
      tiles:
        - [y * rows, x * tile.n]
        - [rows, tile.n]
        - [0, 0, max(depths)]
      workgroup: [x, y, 1]

passes:
  mali-tile:
    summary: Gives a tiling to each `linalg.matmul` that lacks one, where the table has an answer.
    options:
      tuning: {type: [first, current], default: current, summary: Which tile to aim for in i8.}
    hook: tile_matmuls
