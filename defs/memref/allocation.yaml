opgen: 1
dialect: memref
summary: Ops that get memory and give it back.
description: Ops that allocate memory, read and write it, and view it in other ways.
hooks: opgen.hooks.memref

functions:
  has_strides:
    summary: Whether strides and an offset can express the layout.
    arguments: {type: type}
    returns: bool
  is_row_major:
    summary: Whether the layout is the one that a memref has by default.
    arguments: {type: type}
    returns: bool
  layout_symbols:
    summary: How many values the layout leaves open.
    arguments: {type: type}
    returns: int
  same_space:
    summary: Whether two memrefs are in one memory space.
    arguments: {first: type, second: type}
    returns: bool

sets:
  Ranked:
    - memref & Where[is_known(rank(self))]

bases:
  Aligned:
    extends: tensor.Strict
    attributes:
      alignment: Optional[I64]
    where:
      - is_power_of_two(alignment)

  OneSpace:
    where:
      - check: same_space(source, result)
        message: the memory space must stay the same

  Allocating:
    extends: Aligned
    operands:
      dynamic_sizes: Variadic[index]
      symbol_operands: Variadic[index]
    where:
      - check: len(dynamic_sizes) == count_dynamic(shape(memref))
        message: each dynamic size needs one operand
      - check: len(symbol_operands) == layout_symbols(type(memref))
        message: each symbol of the layout needs one operand
    results: {memref: Ranked}
    effects: [allocate(memref)]
    format: >-
      `(` $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? (`alignment` `=` $alignment^)?
      attr-dict `:` type($memref)

ops:
  alloc:
    extends: Allocating
    summary: Allocates memory on the heap.
    result_names: [alloc]
    example: |
      func.func @f(%n: index) {
        %0 = memref.alloc(%n) alignment = 16 : memref<?x8xf32>
        return
      }

  alloca:
    extends: Allocating
    summary: Allocates memory that lasts as long as the function or scope around it.
    verify: verify_alloca
    result_names: [alloca]
    example: |
      func.func @f(%offset: index) {
        %0 = memref.alloca()[%offset] : memref<4xf32, strided<[1], offset: ?>>
        return
      }

  realloc:
    extends: [Aligned, OneSpace]
    summary: Changes the length of an allocation, keeping the elements that still fit.
    operands:
      source: memref[T, _]
      dynamic_result_size: Optional[index]
    where:
      - is_row_major(source) and is_row_major(result)
      - check: len(dynamic_result_size) == count_dynamic(shape(result))
        message: a dynamic size needs an operand, and a static one takes none
    results:
      result: memref[T, _]
    effects: [read(source), free(source), allocate(result), write(result)]
    format: >-
      $source (`(` $dynamic_result_size^ `)`)? (`alignment` `=` $alignment^)? attr-dict
      `:` type($source) `to` type($result)
    example: |
      func.func @f(%m: memref<4xf32>, %n: index) {
        %0 = memref.realloc %m(%n) : memref<4xf32> to memref<?xf32>
        return
      }

  dealloc:
    summary: Frees memory on the heap.
    operands: {memref: memref}
    effects: [free(memref)]
    format: >-
      $memref attr-dict `:` type($memref)
    example: |
      func.func @f(%m: memref<4xf32>) {
        memref.dealloc %m : memref<4xf32>
        return
      }

  alloca_scope:
    summary: Runs a region, and then frees what `alloca` has allocated in it.
    traits: [recursive_effects, no_region_arguments]
    results:
      outputs: Variadic[AnyType]
    regions:
      body: {blocks: one, terminator: alloca_scope_return}
    control_flow:
      - {to: [body]}
      - {from: body, to: [results]}
    format: >-
      ` ` (` ` `->` parenthesized-types($outputs)^)? $body attr-dict
    example: |
      func.func @f(%x: f32) {
        %0 = memref.alloca_scope -> (f32) {
          %1 = memref.alloca() : memref<4xf32>
          memref.alloca_scope.return %x : f32
        }
        return
      }

  alloca_scope_return:
    mnemonic: alloca_scope.return
    summary: Ends an `alloca_scope` and gives its results.
    traits: [pure, terminator]
    parent: alloca_scope
    operands:
      values: Variadic[AnyType]
    format: >-
      attr-dict ($values^ `:` type($values))?
    example: |
      func.func @f() {
        memref.alloca_scope {
          memref.alloca_scope.return
        }
        return
      }

  global_:
    mnemonic: global
    class: Global
    extends: Aligned
    summary: Names memory that lasts as long as the program. Without a value it is a declaration.
    traits: [symbol]
    attributes:
      sym_name: SymbolName
      sym_visibility: Optional[Str]
      type: Type[memref & Static]
      initial_value: Optional[Any]
      constant: Unit
    verify: verify_global
    format: >-
      ($sym_visibility^)? (`constant` $constant^)? $sym_name `:`
      custom<Contents>($type, $initial_value) (`alignment` `=` $alignment^)? attr-dict
    example: |
      memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
      memref.global @scratch : memref<8xf32> = uninitialized alignment = 32

  get_global:
    extends: tensor.Pure
    summary: Gives the memory of a `global`.
    attributes:
      name: FlatSymbolRef[global_]
    results: {result: memref & Static}
    verify_symbols: verify_get_global
    format: >-
      $name `:` type($result) attr-dict
    example: |
      memref.global @counter : memref<1xi32> = dense<0>
      func.func @f() {
        %0 = memref.get_global @counter : memref<1xi32>
        return
      }
