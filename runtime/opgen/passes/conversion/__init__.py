"""Converts the ops of some dialects to those of others, and their types with them."""
