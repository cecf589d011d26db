opgen: 1
dialect: toy
ops:
  a:
    operands:
      x: i32
      x: f32

# 7:7: 'x' is already given on line 6; remove or rename one
