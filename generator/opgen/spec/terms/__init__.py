"""The small languages inside a spec: expressions, type patterns and kinds."""
