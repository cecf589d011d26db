"""A reference page for each dialect."""
