"""Plans the methods that say what an op does."""
