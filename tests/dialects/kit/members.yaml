opgen: 1
dialect: kit
summary: Operands, results, regions, successors and traits.

types:
  Cell:
    mnemonic: cell
    parameters: {mode: Mode}

traits:
  narrow: {summary: Has at most two operands., verify: check_narrow}

bases:
  Checked:
    operands: {values: "Variadic[AnyType]"}
    verify: check_some
    methods: count
    format: >-
      `(` $values `)` custom<Stars>(ref($values)) attr-dict `:` `(` type($values) `)`

ops:
  optional:
    operands: {a: T, b: "Optional[T]"}
    results: {out: "Optional[AnyType]"}
    format: >-
      $a (`,` $b^)? attr-dict `:` type($a) (`->` type($out)^)?
  segments:
    operands: {a: "Variadic[i32]", b: "Optional[AnyFloat]", c: index}
    results: {x: "Variadic[AnyType]", y: "Optional[i1]"}
    format: >-
      `[` $a `]` (`and` $b^ `:` type($b))? $c attr-dict
      `->` `(` type($x) `)` `(` type($y) `)`
  flat:
    operands: {a: "Variadic[AnyType]", b: "Variadic[AnyType]"}
    format: >-
      operands attr-dict `:` `(` type(operands) `)`
  halves:
    traits: [same_variadic_operand_size, same_variadic_result_size]
    operands: {a: "Variadic[i32]", b: "Variadic[f32]"}
    results: {x: "Variadic[i32]", y: "Variadic[f32]"}
    format: >-
      `(` $a `)` `(` $b `)` attr-dict `:` type(results)
  groups:
    operands:
      rows: VariadicOfVariadic[AnyType, row_sizes]
      plain: VariadicOfVariadic[i32, plain_sizes]
    format: >-
      $rows `:` type($rows) `plain` $plain attr-dict
  copies:
    operands: {a: "Variadic[AnyType]", b: "Variadic[AnyType]"}
    results: {x: "Variadic[*types(a)]", y: "Variadic[*types(b)]"}
    format: >-
      `(` $a `:` type($a) `)` `(` $b `:` type($b) `)` attr-dict
  alike:
    operands: {values: "Variadic[T]"}
    format: >-
      `(` $values `:` type($values) `)` attr-dict
  tail:
    attributes: {note: "Optional[Str]"}
    operands: {values: "Variadic[i32]"}
    format: attr-dict $values $note
  load:
    operands: {tensor: "tensor[T, _]", index: index}
    results: {type: T}
    format: >-
      $tensor `[` $index `]` attr-dict `:` type($tensor)
  class:
    attributes: {lambda: I32, name: Str, self: Unit}
    operands: {in: i32, ir: i32, range: "Variadic[i32]"}
    results: {None: i32}
    where:
      - lambda_ > 0
    format: >-
      $lambda $name $in $ir `[` $range `]` (`self` $self^)? attr-dict
  split:
    traits: [pure, commutative, narrow]
    operands: {a: T, b: T}
    results: {low: T, high: T}
    result_names: [low, high]
    format: >-
      operands attr-dict `:` type($a)
  named:
    attributes: {label: Str}
    results: {out: i32}
    name_results: names_of
    format: $label attr-dict
  checked: {extends: Checked, traits: [narrow], verify: check_signless}

  loop:
    operands: {inits: "Variadic[AnyType]"}
    results: {outs: "Variadic[*types(inits)]"}
    regions:
      body: {arguments: "[index, *types(inits)]", terminator: yield}
    format: >-
      `(` $inits `:` type($inits) `)` $body attr-dict
  if:
    operands: {condition: i1}
    regions:
      then: {terminator: yield}
      otherwise: {terminator: yield, blocks: at_most_one}
    format: >-
      $condition $then (`else` $otherwise^)? attr-dict-with-keyword
  cases:
    regions:
      default: {terminator: yield}
      others: {terminator: yield, variadic: true}
    format: regions attr-dict-with-keyword
  scope:
    traits: [no_terminator, single_block, isolated_from_above, symbol, symbol_table]
    attributes: {sym_name: SymbolName}
    default_dialect: kit
    regions:
      body: {holds: kit}
    format: $sym_name attr-dict-with-keyword $body
  yield:
    traits: [terminator]
    parent: [loop, if, cases]
    operands: {values: "Variadic[AnyType]"}
    format: >-
      attr-dict ($values^ `:` type($values))?
  refer:
    attributes: {target: "FlatSymbolRef[scope]"}
    format: $target attr-dict
  jump:
    traits: [terminator]
    operands: {values: "Variadic[AnyType]"}
    successors:
      first: {operands: values}
      rest: {variadic: true}
    format: >-
      $first `(` $values `:` type($values) `)` attr-dict $rest
  fan:
    traits: [terminator]
    successors: {a: {}, b: {}}
    format: successors attr-dict
  routine:
    traits: [function, symbol, isolated_from_above]
    attributes:
      sym_name: SymbolName
      sym_visibility: Optional[Visibility]
      function_type: Type[function]
      arg_attrs: Optional[Array[Dictionary]]
      res_attrs: Optional[Array[Dictionary]]
    regions: {body: {}}
    format: $sym_visibility $sym_name function-signature attr-dict-with-keyword ($body^)?
  done:
    traits: [terminator, returns]
    operands: {values: "Variadic[AnyType]"}
    format: >-
      attr-dict ($values^ `:` type($values))?
