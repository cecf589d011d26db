"""Ops, values, blocks, symbols and dialects."""
