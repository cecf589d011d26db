"""Seeded tiled kernels that mix the upstream dialects. Nearly every type in them is new."""

from __future__ import annotations

import random


def _kernel(name: str, rng: random.Random) -> str:
    m, n, k = (rng.randrange(9, 900) for _ in range(3))
    rows, columns = rng.randrange(2, 8), rng.randrange(2, 8)
    a, b, c = (f"tensor<{x}x{y}xf32>" for x, y in ((m, k), (k, n), (m, n)))
    tile, lanes = (f"{each}<{rows}x{columns}xf32>" for each in ("tensor", "vector"))
    buffer = f"memref<{m}x{n}xf32>"
    view = f"memref<{rows}x{columns}xf32, strided<[{n}, 1], offset: ?>>"
    part, inside = f"[%i, %j] [{rows}, {columns}] [1, 1]", "{in_bounds = [true, true]}"
    return f"""\
func.func @{name}(%a: {a}, %b: {b}, %buffer: {buffer}, %n: index) -> {c} {{
  %c0 = arith.constant 0 : index
  %step = arith.constant {rows} : index
  %pad = arith.constant {rng.random():.4f} : f32
  %empty = tensor.empty() : {c}
  %full = linalg.fill ins(%pad : f32) outs(%empty : {c}) -> {c}
  %product = linalg.matmul ins(%a, %b : {a}, {b}) outs(%full : {c}) -> {c}
  %all = scf.for %i = %c0 to %n step %step iter_args(%sum = %product) -> ({c}) {{
    %j = affine.apply affine_map<(d0) -> (d0 * {rows} + {k})>(%i)
    %tile = tensor.extract_slice %sum{part} : {c} to {tile}
    %exp = math.exp %tile : {tile}
    %v = vector.transfer_read %exp[%c0, %c0], %pad {inside} : {tile}, {lanes}
    %w = vector.fma %v, %v, %v : {lanes}
    %view = memref.subview %buffer{part} : {buffer} to {view}
    vector.transfer_write %w, %view[%c0, %c0] {inside} : {lanes}, {view}
    %corner = memref.load %buffer[%i, %j] : {buffer}
    %new = tensor.insert %corner into %exp[%c0, %c0] : {tile}
    %next = tensor.insert_slice %new into %sum{part} : {tile} into {c}
    scf.yield %next : {c}
  }}
  return %all : {c}
}}
"""


def tiled(functions: int, seed: int = 1) -> str:
    rng = random.Random(seed)
    return "".join(_kernel(f"kernel{index}", rng) for index in range(functions))
