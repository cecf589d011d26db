"""How much a binary may ask for. Each limit is far above real use."""

# A type states its rank in one word, and its text grows with it.
RANK = 256

# Bytes that constants, types and names may take when written out, on top of so many
# times the length of the input. Composites of composites multiply at each step.
EXPANSION = 64 << 20
EXPANSION_FACTOR = 64

# SPIR-V's universal limits, beyond which a consumer may refuse a module.
ID_BOUND = 4_194_303
VARIABLES = 65_535
STRUCT_MEMBERS = 16_383
