"""A state as a scene of placed symbols, which the live board and the static picture both paint."""
