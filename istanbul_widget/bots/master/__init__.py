"""The strongest judge: a network that reads the whole table, and the search that builds on it."""
