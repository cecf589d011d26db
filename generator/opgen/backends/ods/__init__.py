"""TableGen and C++ for a dialect."""
