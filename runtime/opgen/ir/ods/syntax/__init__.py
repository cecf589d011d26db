"""What generated parsers and printers call."""
