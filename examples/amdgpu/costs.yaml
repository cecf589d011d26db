# opgen generate examples/amdgpu -o out
opgen: 1
dialect: amdgpu
summary: What a vector add costs on AMD GPUs, and whether to prefer scalar adds.

tables:
  add_cost:
    summary: >-
      The cost of one add as LLVM 22 has it. The model `packed_i8` is a proposal that LLVM
      does not implement: gfx900, with four i8 in each 32-bit register.
    keys:
      model: [gfx700, gfx900, packed_i8]
      element: type
      lanes: int
    columns: {cost: int}
    let:
      padded: next_power_of_two(lanes)
    # Each formula fails just past its range, so there is no default.
    rows:
      - {model: packed_i8, element: i8, lanes: 1..32, cost: "ceil_div(padded, 4)"}
      - {element: i8, lanes: 1..32, cost: padded}
      - {model: gfx700 | gfx900, element: i8, lanes: 33..64, cost: 66}
      # gfx700 has no 16-bit instructions.
      - {model: gfx700, element: i16, lanes: 1..16, cost: padded}
      - {element: i16, lanes: 1..16, cost: "ceil_div(padded, 2)"}
      - {element: i32, lanes: 1..8, cost: lanes}
      - {element: i64, lanes: 1..4, cost: 2 * lanes}

  vectorizing:
    summary: Whether one vector add is cheaper than a scalar add for each lane.
    keys:
      model: [gfx700, gfx900, packed_i8]
      element: type
      lanes: int
    columns: {is_worth_it: bool, saving: int}
    let:
      scalar_cost: lanes * add_cost(model, element, 1).cost
      vector_cost: add_cost(model, element, lanes).cost
    default:
      is_worth_it: vector_cost < scalar_cost
      saving: scalar_cost - vector_cost

rewrites:
  scalarize-adds-gfx900:
    summary: Splits each vector add that costs more than its lanes would alone.
    rules:
      split_add:
        match: spirv.IAdd[V & vector[T, n]](a, b)
        where: vectorizing("gfx900", T, n).saving < 0
        let:
          sums: >-
            [spirv.IAdd(spirv.CompositeExtract(a, indices=[i]),
                        spirv.CompositeExtract(b, indices=[i])) for i in range(n)]
        replace: spirv.CompositeConstruct[V](sums)
