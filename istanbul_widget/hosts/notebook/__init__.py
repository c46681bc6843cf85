"""The board as a widget: its traits, its life in a notebook, and its saved picture."""
