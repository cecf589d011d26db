"""Ops, types and attributes."""
