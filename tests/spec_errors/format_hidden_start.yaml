opgen: 1
dialect: toy
attributes:
  Size:
    parameters: {n: Int}
    format: $n
ops:
  a:
    attributes: {x: "Optional[Size]"}
    format: >-
      $x attr-dict

# 11:7: no literal starts the text of Size, so the parser cannot tell whether it is here; wrap this in qualified()
