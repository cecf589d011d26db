"""MLIR's text form."""
