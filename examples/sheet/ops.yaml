opgen: 1
dialect: sheet
summary: Tables of numbers, and functions that work on tables of any size.
description: >-
  A small tensor language. Only `@main` knows its sizes. Other functions take tensors
  without a rank, and get their shapes by being inlined.

bases:
  Value:
    traits: [pure, allows_unranked]

  Binary:
    extends: Value
    traits: [commutative]
    operands:
      lhs: tensor[f64, R, C]
      rhs: tensor[f64, R, C]
    results:
      result: tensor[f64, R, C]
    format: >-
      $lhs `,` $rhs attr-dict `:` functional-type(operands, results)

ops:
  constant:
    summary: A table whose numbers are given.
    traits: [pure, constant]
    attributes:
      value: Dense[T & tensor[f64, _, _]]
    results:
      result: T
    format: attr-dict $value

  add:
    extends: Binary
    summary: Adds cell by cell.
    computes: lhs + rhs

  mul:
    extends: Binary
    summary: Multiplies cell by cell.
    computes: lhs * rhs

  flip:
    extends: Value
    summary: Turns rows into columns.
    operands:
      input: tensor[f64, R, C]
    results:
      result: tensor[f64, C, R]
    computes: {hook: flip}
    format: >-
      $input attr-dict `:` functional-type(operands, results)

  cast:
    extends: Value
    summary: The same table, with more or less known about its size.
    traits: [cast]
    operands:
      input: tensor[f64, ...]
    results:
      result: tensor[f64, ...]
    where:
      - shape(input) == shape(result)
    format: >-
      $input attr-dict `:` type($input) `to` type($result)

  function:
    summary: A function.
    traits: [function, symbol, isolated_from_above]
    default_dialect: sheet
    attributes:
      sym_name: SymbolName
      function_type: Type[function]
      sym_visibility: Optional[Visibility]
      arg_attrs: Optional[Array[Dictionary]]
      res_attrs: Optional[Array[Dictionary]]
    regions:
      body: {blocks: one, arguments: inputs(function_type)}
    format: >-
      ($sym_visibility^)? $sym_name function-signature attr-dict-with-keyword $body

  return:
    summary: Gives a function's result.
    traits: [pure, terminator, returns]
    parent: function
    operands:
      value: tensor[f64, ...]
    format: >-
      $value attr-dict `:` type($value)

  apply:
    summary: Calls a function. The arguments may be more exact than it asks for.
    attributes:
      callee: FlatSymbolRef[function]
    operands:
      arguments: Variadic[tensor[f64, ...]]
    results:
      result: tensor[f64, ...]
    implements:
      CallInterface: {call_target: callee}
    format: >-
      $callee `(` $arguments `)` attr-dict `:` functional-type(operands, results)
