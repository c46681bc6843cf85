"""Users' files: one meaning for a path, one way to read JSON, one way to write, and their data's store."""
