"""A project's own templates."""
