opgen: 1
dialect: builtin
summary: The module that holds other ops, and a cast between any types.
description: The ops that every MLIR file may use.

ops:
  module:
    summary: A container for ops, and a scope for their symbols.
    traits:
      - isolated_from_above
      - symbol
      - symbol_table
      - no_terminator
      - no_region_arguments
      - graph_regions
      - prefixed_attributes
      - strict_properties
    default_dialect: builtin
    attributes:
      sym_name: Optional[SymbolName]
      sym_visibility: Optional[Str]
    regions:
      body: {blocks: one}
    format: >-
      ($sym_name^)? prop-dict attr-dict-with-keyword $body
    bytecode:
      trailing:
        dlti: Optional[Attribute]
      added: [dlti]
    example: |
      module @library attributes {my.version = 2} {}

  unrealized_conversion_cast:
    summary: Stands for a conversion between types that a later pass will resolve.
    traits: [pure]
    operands:
      inputs: Variadic[AnyType]
    results:
      outputs: Variadic[AnyType]
    where:
      - len(outputs) >= 1
    format: >-
      ($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict
    example: |
      %0 = unrealized_conversion_cast to i32
      %1 = unrealized_conversion_cast %0 : i32 to f32

rewrites:
  builtin-identities:
    canonical: true
    rules:
      cast_to_the_same:
        match: unrealized_conversion_cast[Types](values)
        where: types(values) == Types
        replace: values
      cast_and_back:
        match: >-
          unrealized_conversion_cast[[T]]([unrealized_conversion_cast[[_]]([x[T]])])
        replace: x
