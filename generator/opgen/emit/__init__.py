"""From the frozen model to files on disk."""
