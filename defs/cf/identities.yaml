opgen: 1
dialect: cf
summary: Branches whose outcome is known, and detours.

functions:
  is_same_jump:
    summary: Whether two jumps take the same values to the same block.
    arguments:
      a: block
      a_values: list[value]
      b: block
      b_values: list[value]
    returns: bool
  is_detour:
    summary: Whether a block only jumps on, to one that does more.
    arguments: {block: block}
    returns: bool
  block_after:
    summary: Where a detour leads.
    arguments: {detour: block}
    returns: block
  values_after:
    summary: What a detour passes on, if it is given `values`.
    arguments:
      detour: block
      values: list[value]
    returns: list[value]

rewrites:
  cf-identities:
    canonical: true
    rules:
      assertion_that_holds:
        match: assert_(condition)
        where: constant(condition) == [1]
        replace: []
      known_condition:
        match: cond_br(condition, if_true, if_false, trueDest=yes, falseDest=no)
        replace: >-
          br(if_true, dest=yes) if constant(condition)[0] != 0 else br(if_false, dest=no)
      same_either_way:
        match: cond_br(_, values, values, trueDest=block, falseDest=block)
        replace: br(values, dest=block)
      detour:
        match: br(values, dest=block)
        where: is_detour(block)
        replace: br(values_after(block, values), dest=block_after(block))
      detour_if_true:
        match: >-
          cond_br(condition, if_true, if_false, trueDest=yes, falseDest=no,
                  branch_weights=weights)
        where: is_detour(yes)
        replace: >-
          cond_br(condition, values_after(yes, if_true), if_false,
                  trueDest=block_after(yes), falseDest=no, branch_weights=weights)
      detour_if_false:
        match: >-
          cond_br(condition, if_true, if_false, trueDest=yes, falseDest=no,
                  branch_weights=weights)
        where: is_detour(no)
        replace: >-
          cond_br(condition, if_true, values_after(no, if_false),
                  trueDest=yes, falseDest=block_after(no), branch_weights=weights)
      same_in_every_case:
        match: >-
          switch(_, other_values, values, defaultDestination=other, caseDestinations=blocks)
        where: >-
          all(is_same_jump(blocks[i], values[i], other, other_values)
              for i in range(len(blocks)))
        replace: br(other_values, dest=other)
      known_flag:
        match: >-
          switch(flag, other_values, values, case_values=cases,
                 defaultDestination=other, caseDestinations=blocks)
        where: is_constant(flag)
        let:
          numbers: elements(cases)
          taken: "[i for i in range(len(numbers)) if numbers[i] == constant(flag)[0]]"
        replace: >-
          br(values[taken[0]], dest=blocks[taken[0]]) if len(taken) > 0
          else br(other_values, dest=other)
