opgen: 2
dialect: toy

# 1:8: this opgen reads format 1, not 2; upgrade opgen
