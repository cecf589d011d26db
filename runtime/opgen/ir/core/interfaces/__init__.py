"""The interfaces that passes rely on. Generated ops inherit from them."""
