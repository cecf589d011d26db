opgen: 1
dialect: measures
summary: Interfaces for another dialect to implement.

interfaces:
  Sized:
    summary: A type that takes room.
    for: types
    methods:
      bits: {returns: int}
      bytes: {returns: int, default: "ceil_div(bits(), 8)"}
      row: {arguments: {count: int}, returns: type, default: "tuple[self, self] if count > 1 else self"}
  Cost:
    description: What it takes to run an op.
    methods:
      cycles: {summary: 'For "lanes" at once.', arguments: {lanes: int}, returns: int}
      seconds: {arguments: {tick: float}, returns: float, default: cycles(1) * tick}
      is_cheap: {returns: bool, default: "cycles(4) < 3 or cycles(1) in [7, 9]"}
      name: {returns: str, default: '"plain"'}
