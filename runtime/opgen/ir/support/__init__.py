"""What all of the IR stands on: errors, source text, limits and floats."""
