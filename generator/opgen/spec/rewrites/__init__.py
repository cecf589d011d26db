"""Rewrite rules, fragments and tables."""
