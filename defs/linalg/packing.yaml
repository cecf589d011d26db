opgen: 1
dialect: linalg
summary: Changes of layout between plain and tiled.

bases:
  # An op that extends this gives `plain` and `tiled`, the types of its two sides.
  Relayout:
    extends: Updating
    attributes:
      outer_dims_perm: Optional[DenseArray[I64]] = []
      inner_dims_pos: DenseArray[I64]
      static_inner_tiles: Mixed[inner_tiles]
    operands: {source: Storage, dest: Storage}
    let:
      targets: "[type(dest)]"
    where:
      - check: (source in tensor) == (dest in tensor)
        message: tensors and memrefs cannot be mixed
      - element(source) == element(dest)
      - len(static_inner_tiles) == len(inner_dims_pos)
      - rank(tiled) == rank(plain) + len(inner_dims_pos)
      - all(0 <= axis < rank(plain) for axis in inner_dims_pos)
      - is_permutation(outer_dims_perm)
      - len(outer_dims_perm) == 0 or len(outer_dims_perm) == rank(plain)
    effects:
      - read([x for x in [source, dest] if type(x) in memref])
      - write([x for x in [dest] if type(x) in memref])

ops:
  pack:
    extends: Relayout
    summary: Cuts some axes into tiles, which become new innermost axes.
    operands:
      padding_value: Optional[element(source)]
      inner_tiles: Variadic[index]
    let:
      plain: type(source)
      tiled: type(dest)
    verify: verify_pack
    result_names: [pack]
    format: >-
      $source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?
      (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
      `inner_tiles` `=` `[` $inner_tiles `]` `into` $dest attr-dict
      `:` type($source) `->` type($dest)
    example: |
      func.func @f(%a: tensor<7x16xf32>, %zero: f32, %out: tensor<2x2x4x8xf32>) {
        %0 = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0, 1]
          inner_tiles = [4, 8] into %out : tensor<7x16xf32> -> tensor<2x2x4x8xf32>
        return
      }

  unpack:
    extends: Relayout
    summary: Joins tiles into whole axes again, and drops their padding.
    operands:
      inner_tiles: Variadic[index]
    let:
      plain: type(dest)
      tiled: type(source)
    verify: verify_unpack
    result_names: [unpack]
    parse: parse_unpack
    print: print_unpack
    example: |
      func.func @f(%a: tensor<16x2x4xf32>, %out: tensor<7x16xf32>) {
        %0 = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [0]
          inner_tiles = [4] into %out : tensor<16x2x4xf32> -> tensor<7x16xf32>
        return
      }
