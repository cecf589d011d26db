"""What generated verifiers call."""
