"""MLIR's builtin types and attributes, with locations and affine maps."""
