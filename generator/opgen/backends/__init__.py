"""From the model and its plans to files. No back end imports another."""
