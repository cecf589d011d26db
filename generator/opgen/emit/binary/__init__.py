"""The binary back end: codecs for the ops of extended instruction sets."""
