"""From a binary to IR."""
