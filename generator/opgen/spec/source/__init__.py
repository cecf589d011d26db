"""Spec files as text: YAML, the schema, and the names that they declare."""
