opgen: 1
dialect: cf
summary: Branches whose outcome is known.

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
      switch_without_cases:
        match: switch(_, values, [], defaultDestination=block)
        replace: br(values, dest=block)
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
