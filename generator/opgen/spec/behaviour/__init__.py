"""Reads interfaces, effects, control flow, formulas, conversions and passes."""
