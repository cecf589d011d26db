"""Codecs between ops and the instructions of a binary."""
