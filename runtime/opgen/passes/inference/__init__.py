"""Infers types again, once those of the inputs have changed."""
