"""The hand-written files beside the generated ones."""
