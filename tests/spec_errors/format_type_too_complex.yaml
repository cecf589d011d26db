opgen: 1
dialect: toy
ops:
  a:
    operands: {x: T0, y: T8}
    let:
      T1: tuple[T0, T0]
      T2: tuple[T1, T1]
      T3: tuple[T2, T2]
      T4: tuple[T3, T3]
      T5: tuple[T4, T4]
      T6: tuple[T5, T5]
      T7: tuple[T6, T6]
      T8: tuple[T7, T7]
    format: >-
      $x $y attr-dict type($x)

# 15:13: the type of 'y' cannot be known from this format; add type($y)
