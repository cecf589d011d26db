opgen: 1
dialect: store
summary: Interfaces, effects and control flow.

interfaces:
  Plain: {for: types}
  Layout:
    methods:
      sizes: {arguments: {more: "list[int]"}, returns: "list[int]"}
      source: {returns: value}
      kinds: {arguments: {values: "list[value]"}, returns: "list[type]", default: types(values)}
      is_flat: {returns: bool, default: "len(sizes([])) == 1 and sizes([2]) != [2, 2]"}
  Tagged:
    for: attributes
    methods:
      tag: {returns: str}
      itself: {returns: attribute}

types:
  Cell:
    mnemonic: cell
    parameters: {count: Int, sample: AnyFloat}
    implements: {measures.Sized: {bits: count * width(sample)}, Plain: {}}
  Handle:
    mnemonic: handle
    implements: {measures.Sized: {bits: {hook: handle_bits}}}
  Box:
    mnemonic: box
    parameters: {inner: measures.Sized}

attributes:
  Note:
    mnemonic: note
    parameters: {text: Str}
    implements: {Tagged: {tag: text, itself: self}}

ops:
  new:
    results: {cell: measures.Sized}
    effects: [allocate(cell)]
  load:
    operands: {cell: Plain}
    results: {value: f32}
    effects: [read(cell)]
    format: "$cell attr-dict `:` type($cell)"
    implements: {measures.Cost: {cycles: {hook: load_cycles}}}
  save:
    operands: {value: f32, cells: "Variadic[Plain & measures.Sized]"}
    effects: [write(cells)]
  save_first:
    operands: {cells: "Variadic[AnyType]"}
    effects: ["write(cells[0])"]
  drop:
    operands: {cell: "measures.Sized | tensor[Plain, ...]"}
    effects: [free(cell)]
  clock:
    results: {time: f32}
    effects: [read]
  zero:
    results: {value: f32}
    effects: []
  unknown: {}
  scope:
    traits: [recursive_effects]
    regions: {body: {yields: types(outputs)}}
    results: {outputs: "Variadic[AnyType]"}
  hidden:
    traits: [recursive_effects]
    regions: {body: {}}
    implements: {EffectInterface: {memory_effects: {hook: hidden_effects}}}
  view:
    traits: [pure, cast]
    operands: {input: AnyType}
    results: {output: AnyType}

  report:
    summary: Fails, with the answers of its operand's op and type as the message.
    attributes: {note: "Optional[Note]"}
    operands: {value: AnyType}
    verify: report
  sum:
    attributes: {passes: I32 = 1}
    operands: {input: "tensor[T, N, *Rest]"}
    results: {output: "tensor[T, *Rest]"}
    implements:
      measures.Cost: {cycles: "ceil_div(N, lanes) * passes", name: '"sum"'}
      Layout: {sizes: "[*shape(type(output)), *more]", source: input}

  map:
    operands: {input: "tensor[T, ...]"}
    regions: {cases: {variadic: true, yields: [T, i1]}}
  yield:
    traits: [terminator, pure]
    operands: {values: "Variadic[AnyType]"}
  condition:
    traits: [terminator, pure]
    operands: {test: i1, values: "Variadic[AnyType]"}
    implements: {YieldInterface: {yielded_values: values}}
  leave:
    traits: [terminator, returns]
    operands: {values: "Variadic[AnyType]"}
  jump:
    traits: [terminator, pure]
    operands: {values: "Variadic[AnyType]"}
    successors: {target: {operands: values}}
  loop:
    operands: {inits: "Variadic[AnyType]"}
    results: {outputs: "Variadic[AnyType]"}
    regions: {before: {}, after: {}}
    control_flow:
      - {to: before, passes: inits}
      - {from: before, to: [after, results]}
      - {from: after, to: before}
  choose:
    results: {outputs: "Variadic[AnyType]"}
    regions: {cases: {variadic: true}}
    control_flow:
      - {to: cases}
      - {from: cases, to: results}
