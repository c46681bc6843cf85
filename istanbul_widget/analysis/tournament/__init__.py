"""`tournament`, and its standings."""
