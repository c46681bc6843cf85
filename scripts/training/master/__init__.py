"""Training master's network: self-play in C++, for speed, and learning in NumPy."""
