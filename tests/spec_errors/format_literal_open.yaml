opgen: 1
dialect: toy
ops:
  a:
    format: >-
      attr-dict `to

# 6:17: this literal is never closed; add a backtick
