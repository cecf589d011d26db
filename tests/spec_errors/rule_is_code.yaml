opgen: 1
dialect: toy
ops:
  a:
    where:
      - __import__("os").system("true")

# 6:9: unknown function '__import__("os").system'; declare a hook under 'functions'
