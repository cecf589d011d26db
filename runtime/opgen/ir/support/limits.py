"""How much input is too much. Each limit is far above real use."""

# Regions, attributes and types count together. Every level costs a few Python frames,
# and this many fit under the default recursion limit.
NESTING = 128

# Python refuses to convert integers of over 4,300 digits, and takes quadratic time.
NUMBER_LENGTH = 2_000

# The product of this many sizes can still be printed.
RANK = 128

# MLIR's own bound.
INTEGER_WIDTH = (1 << 24) - 1

# Elements are converted one by one when they are printed.
DENSE_ELEMENT_WIDTH = 4_096

# A splat can claim any length. Expressions read lists of sizes, which are far shorter.
READ_ELEMENTS = 1 << 16

# Characters that aliases may add to a file when written out, on top of so many times
# its own length. Aliases of aliases double at each step.
ALIAS_EXPANSION = 16 << 20
ALIAS_EXPANSION_FACTOR = 64

# A formula is worked out in Python for each element, unless all operands are splats.
FOLDED_ELEMENTS = 65_536

# Bits that a shift or a power may give: enough for a product of the widest integers.
EXACT_BITS = 1 << 25
