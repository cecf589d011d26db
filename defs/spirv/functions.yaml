opgen: 1
dialect: spirv
summary: Functions, calls and returns.

enums:
  FunctionControl:
    summary: Hints on how to compile a function.
    mnemonic: function_control
    flags: true
    style: string
    separator: "|"
    cases: {None: 0, Inline: 1, DontInline: 2, Pure: 4, Const: 8, OptNoneINTEL: 65536}

ops:
  func:
    summary: A named function with one result at most.
    opcode: 54
    traits: [function, symbol, isolated_from_above]
    attributes:
      sym_name: SymbolName
      function_type: Type[function]
      function_control: FunctionControl
      sym_visibility: Optional[Visibility]
      arg_attrs: Optional[Array[Dictionary]]
      res_attrs: Optional[Array[Dictionary]]
    regions:
      body:
        arguments: inputs(function_type)
    where:
      - check: len(outputs(function_type)) <= 1
        message: a function has one result at most
    verify: verify_function
    implements:
      CallableInterface:
        may_inline: '"DontInline" not in function_control'
    format: >-
      ($sym_visibility^)? $sym_name function-signature $function_control
      attr-dict-with-keyword ($body^)?
    bytecode: {omitted: [linkage_attributes], added: [sym_visibility]}
    example: |
      spirv.func @same(%x: i32) -> i32 "Inline|Pure" {
        spirv.ReturnValue %x : i32
      }

  FunctionCall:
    summary: Calls a function by its name.
    opcode: 57
    attributes:
      callee: FlatSymbolRef[func]
      arg_attrs: Optional[Array[Dictionary]]
      res_attrs: Optional[Array[Dictionary]]
    operands:
      arguments: Variadic[Storable]
    results:
      return_value: Optional[Storable]
    verify_symbols: verify_call
    implements:
      CallInterface: {call_target: callee}
    format: >-
      $callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)
    example: |
      spirv.func @again(%x: i32) -> i32 "None" {
        %0 = spirv.FunctionCall @again(%x) : (i32) -> i32
        spirv.ReturnValue %0 : i32
      }

  Return:
    summary: Ends a function that has no result.
    opcode: 253
    traits: [terminator, returns, pure]
    format: attr-dict
    example: |
      spirv.func @nothing() "None" {
        spirv.Return
      }

  ReturnValue:
    summary: Ends a function and yields its result.
    opcode: 254
    traits: [terminator, returns, pure]
    operands: {value: Storable}
    format: >-
      $value attr-dict `:` type($value)
    example: |
      spirv.func @same(%x: f32) -> f32 "None" {
        spirv.ReturnValue %x : f32
      }
