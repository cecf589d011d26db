"""The steps that verify an op, a type or an attribute, and infer result types."""
