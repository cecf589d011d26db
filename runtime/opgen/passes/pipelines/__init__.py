"""Finding passes by name, reading pipelines of them, and running those."""
