"""Passes that work on any dialect, and the means to run passes in order."""
