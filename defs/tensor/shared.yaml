opgen: 1
dialect: tensor
summary: What ops on tensors have in common with ops on memrefs.
description: Ops that make tensors, read and replace their parts, and change their shape.
hooks: opgen.hooks.tensor

sets:
  Ranked:
    - tensor & Where[is_known(rank(self))]

bases:
  Strict:
    traits: [strict_properties]

  Pure:
    extends: Strict
    traits: [pure]

  Converting:
    extends: Pure
    format: >-
      $source attr-dict `:` type($source) `to` type($dest)

  Measuring:
    extends: Pure
    operands: {source: shaped, index: index}
    where:
      - check: rank(source) > 0
        message: the source has no axis to measure
    results: {result: index}
    result_names: [dim]
    format: >-
      attr-dict $source `,` $index `:` type($source)

  Strided:
    extends: Strict
    attributes:
      static_offsets: Mixed[offsets]
      static_sizes: Mixed[sizes]
      static_strides: Mixed[strides]
    where:
      - check: all(offset >= 0 for offset in static_offsets)
        message: an offset cannot be negative
      - check: all(size >= 0 for size in static_sizes)
        message: a size cannot be negative

  # A part of something whose shape the op binds to `Whole`.
  Slicing:
    extends: Strided
    where:
      - check: len(static_offsets) == len(static_sizes) == len(static_strides) == len(Whole)
        message: each axis needs an offset, a size and a stride
      - check: >-
          all(offset < end and offset + (size - 1) * stride < end
          for offset, size, stride, end
          in zip(static_offsets, static_sizes, static_strides, Whole))
        message: the slice is out of bounds

  Extracting:
    extends: Slicing
    traits: [pure]
    operands:
      source: shaped
      offsets: Variadic[index]
      sizes: Variadic[index]
      strides: Variadic[index]
    format: >-
      $source `[` $offsets `]` `[` $sizes `]` `[` $strides `]` attr-dict
      `:` type($source) `to` type($result)

  Regrouping:
    extends: Pure
    attributes:
      reassociation: Array[Array[I64]]

  Collapsing:
    extends: Regrouping
    format: >-
      $src $reassociation attr-dict `:` type($src) `into` type($result)

  Expanding:
    extends: Regrouping
    attributes:
      static_output_shape: Mixed[output_shape]
    operands:
      src: shaped
      output_shape: Variadic[index]
    where:
      - check: all(size >= 0 for size in static_output_shape)
        message: a size cannot be negative
    format: >-
      $src $reassociation `output_shape` ` ` `[` $output_shape `]` attr-dict
      `:` type($src) `into` type($result)

  # The op binds the length of its operand `shape` to `Rank`.
  Reshaping:
    extends: Strict
    where:
      - check: not is_known(rank(result)) or is_known(Rank) and Rank == rank(result)
        message: the shape must have a static length, which is the rank of the result
    result_names: [reshape]
    format: >-
      $source `(` $shape `)` attr-dict `:` functional-type(operands, results)
