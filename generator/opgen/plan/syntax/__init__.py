"""The steps that read and write the format of an op, a type or an attribute."""
