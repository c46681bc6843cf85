"""Studying a game on the board: the timeline, variations, the inspector, the editor, files and the replay."""

from . import editing, files, inspector, lines

__all__ = ["editing", "files", "inspector", "lines"]  # importing them declares their messages
