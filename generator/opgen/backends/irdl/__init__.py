"""A dialect in IRDL, which MLIR loads with no build."""
