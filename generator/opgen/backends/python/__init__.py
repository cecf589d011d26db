"""A Python package for each dialect."""
