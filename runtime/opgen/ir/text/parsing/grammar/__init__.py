"""The builtin types and attributes: a function for each, which takes the parser."""
