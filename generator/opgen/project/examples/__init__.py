"""Tries each op's example on the new code before that is written."""
