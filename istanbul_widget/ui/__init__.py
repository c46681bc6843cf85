"""The board in a notebook: the widget, its view and its messages."""
