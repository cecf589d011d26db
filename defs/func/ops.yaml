opgen: 1
dialect: func
summary: Functions, calls and returns.
description: Functions, and the ops that call them and return from them.
hooks: opgen.hooks.func

bases:
  Signature:
    attributes:
      arg_attrs: Optional[Array[Dictionary]]
      res_attrs: Optional[Array[Dictionary]]

ops:
  func:
    extends: Signature
    summary: A named function. Without a body it is a declaration.
    traits: [function, symbol, isolated_from_above]
    default_dialect: func
    attributes:
      sym_name: SymbolName
      function_type: Type[function]
      sym_visibility: Optional[Visibility]
      no_inline: Unit
    regions:
      body:
        arguments: inputs(function_type)
    implements:
      CallableInterface: {may_inline: not no_inline, jump_op: '"cf.br"'}
    format: >-
      ($sym_visibility^)? $sym_name function-signature attr-dict-with-keyword ($body^)?
    bytecode:
      trailing:
        dlti: Optional[Attribute]
      added: [dlti]
    example: |
      func.func private @declared(i32) -> f32
      func.func @same(%x: i32) -> i32 {
        return %x : i32
      }

  return:
    summary: Ends a function and yields its results.
    traits: [terminator, returns, pure]
    parent: func
    operands:
      values: Variadic[AnyType]
    format: >-
      attr-dict ($values^ `:` type($values))?
    example: |
      func.func @swap(%a: i32, %b: f32) -> (f32, i32) {
        return %b, %a : f32, i32
      }

  call:
    extends: Signature
    summary: Calls a function by its name.
    traits: [strict_properties]
    attributes:
      callee: FlatSymbolRef[func]
      no_inline: Unit
    operands:
      arguments: Variadic[AnyType]
    results:
      outputs: Variadic[AnyType]
    verify_symbols: verify_call
    implements:
      CallInterface: {call_target: callee, may_inline: not no_inline}
    format: >-
      $callee `(` $arguments `)` prop-dict attr-dict
      `:` functional-type($arguments, $outputs)
    example: |
      func.func @again(%x: i32) -> i32 {
        %0 = call @again(%x) : (i32) -> i32
        return %0 : i32
      }

  call_indirect:
    extends: Signature
    summary: Calls a function that is given as a value.
    traits: [strict_properties]
    operands:
      callee: F & function
      callee_operands: Variadic[*inputs(F)]
    results:
      outputs: Variadic[*outputs(F)]
    implements:
      CallInterface: {call_target: callee, call_arguments: callee_operands}
    format: >-
      $callee `(` $callee_operands `)` `` custom<CallAttributes>($arg_attrs, $res_attrs)
      attr-dict `:` type($callee)
    example: |
      func.func @apply(%f: (i32) -> f32, %x: i32) -> f32 {
        %0 = call_indirect %f(%x) : (i32) -> f32
        return %0 : f32
      }

  constant:
    summary: Yields a named function as a value.
    traits: [pure, constant]
    attributes:
      value: FlatSymbolRef[func]
    results:
      result: AnyType
    result_names: [f]
    verify_symbols: verify_constant
    format: >-
      attr-dict $value `:` type($result)
    example: |
      func.func private @target(i32)
      %f = func.constant @target : (i32) -> ()

rewrites:
  func-identities:
    canonical: true
    rules:
      known_callee:
        summary: A call of a constant becomes a call by name.
        match: call_indirect[Results](func.constant(value=name), arguments)
        replace: call[Results](arguments, callee=name)
