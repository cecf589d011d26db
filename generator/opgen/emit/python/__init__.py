"""The back end that writes a dialect as a Python package."""
