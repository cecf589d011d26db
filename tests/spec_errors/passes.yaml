opgen: 1
dialect: toy
conversions:
  lower:
    illegal: [arth]
    types:
      - {match: "vector[T, N]", replace: T}
passes:
  cse: {hook: run}
  empty: {summary: Nothing backs it.}
  two: {hook: run, pipeline: cse}
  unknown: {rewrites: missing}
  options:
    hook: run
    options:
      size: {type: int, default: big}
      mode: {type: [quick, slow], default: quik}
      sizes: {type: "list[int]", default: 1}
  passing: {pipeline: cse, options: {size: {type: int, default: 1}}}

# 5:15: unknown dialect or op 'arth'; did you mean 'arith'?
# 7:28: 'N' is bound but never used; remove it, or write _ in a pattern
# 9:3: `opgen opt` has --cse already; rename the pass
# 10:3: a pass has exactly one of rewrites, conversion, hook, pipeline
# 11:20: a pass has exactly one of rewrites, conversion, hook, pipeline
# 12:23: unknown rule set 'missing'; define it first
# 16:34: 'big' is not of the option's type, int
# 17:44: 'quik' is not a case of the option; did you mean 'quick'?
# 18:43: the default of 'sizes' must be a list
# 19:28: a pipeline cannot use options; give them to the passes in it
