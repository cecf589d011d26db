"""The C++ for the constraints that ODS cannot state."""
