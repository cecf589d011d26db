"""The steps of rewrite rules, fragments and tables."""
