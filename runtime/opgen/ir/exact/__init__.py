"""Exact arithmetic on single elements, with which formulas fold constants."""
