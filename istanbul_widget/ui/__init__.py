"""The board in a notebook: the widget, its view and its messages."""

from .play import play
from .table import Table

__all__ = ["Table", "play"]
