"""What must happen, and in which order, to build, verify, parse, print and rewrite.

A plan is a sequence of typed steps. Templates lay them out and decide nothing.
"""
