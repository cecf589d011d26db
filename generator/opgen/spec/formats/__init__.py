"""Assembly formats: their syntax, and whether one can be read back."""
