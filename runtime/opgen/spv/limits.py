"""How much a binary may ask for. Each limit is far above real use."""

# A type states its rank in one word, and its text grows with it.
RANK = 256

# Bytes that constants, types and names may take when written out, on top of so many
# times the length of the input. Composites of composites multiply at each step.
EXPANSION = 64 << 20
EXPANSION_FACTOR = 64
