"""The steps that read and write a format."""
