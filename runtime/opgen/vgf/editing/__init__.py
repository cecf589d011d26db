"""Edits that keep a graph, its variables and the file's tables in agreement."""
