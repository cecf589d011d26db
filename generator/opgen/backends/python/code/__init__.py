"""Prints expressions as Python. Statements are the templates' business."""
