"""The course on the real board: a map of lessons, a card beside the board, and a coached game."""
