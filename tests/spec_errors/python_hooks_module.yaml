opgen: 1
dialect: toy
hooks: my.class

# 3:8: Python cannot import 'my.class'; rename that module
