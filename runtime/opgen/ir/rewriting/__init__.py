"""The driver that applies rewrite rules."""
