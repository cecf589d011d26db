"""Reads MLIR's binary form. It is imported only when a file turns out to be one."""
