"""Studying a game on the board: the timeline, variations, the inspector, the editor, files and the replay."""
