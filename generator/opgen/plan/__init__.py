"""What must happen, and in which order."""
