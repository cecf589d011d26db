opgen: 1
dialect: toy
---
ops: {}

# 4:1: a spec file holds one YAML document
