opgen: 1
dialect: toy
ops:
  a:
    format: >-
      `two words` attr-dict

# 6:7: a literal is one keyword or one of -> ... : , = < > ( ) { } [ ] ? + * - | /; split `two words` up
