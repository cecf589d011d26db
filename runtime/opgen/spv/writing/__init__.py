"""From IR to a binary."""
