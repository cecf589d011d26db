"""The bits of the byte that says which parts an op has."""

ATTRIBUTES = 0x01
RESULTS = 0x02
OPERANDS = 0x04
SUCCESSORS = 0x08
REGIONS = 0x10
USE_ORDERS = 0x20
PROPERTIES = 0x40
UNKNOWN_PART = 0x80
